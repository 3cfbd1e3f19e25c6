import type { LanguageModelV3Message } from "@ai-sdk/provider";
import { stringifyExact } from "@/lib/base/json/exact.ts";
import { readsAsError } from "@/lib/conversation/errors.ts";
import type { ModelRequest } from "@/lib/events/model.ts";
import { CodeBlock, ValueBlock } from "../ui/code-block.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Section } from "../ui/section.tsx";

type Part = Exclude<LanguageModelV3Message["content"], string>[number];

/** A system prompt can list a whole catalog, which would push the conversation out of sight. */
const SHOWN_OF_SYSTEM = 400;

export function SentMessage({ message: { role, content } }: { message: ModelRequest["messages"][number] }) {
  const parts: Part[] = Array.isArray(content) ? content : [{ type: "text", text: String(content) }];
  return (
    <li>
      <Section title={role} className="gap-1!">
        {parts.map((part, index) => (
          <SentPart key={index} part={part} foldAt={role === "system" ? SHOWN_OF_SYSTEM : undefined} />
        ))}
      </Section>
    </li>
  );
}

function SentPart({ part, foldAt }: { part: Part; foldAt: number | undefined }) {
  switch (part.type) {
    case "text":
      return <CodeBlock text={part.text} label="the text" foldAt={foldAt} />;
    case "reasoning":
      return (
        <Disclosure summary="Reasoning">
          <CodeBlock text={part.text} label="the reasoning" />
        </Disclosure>
      );
    case "tool-call":
      return <CodeBlock json text={`${part.toolName}(${stringifyExact(part.input)})`} label="the call" />;
    case "tool-result": {
      const { output } = part;
      const value = "value" in output ? output.value : output;
      const mark =
        output.type.startsWith("error") || readsAsError(value) ? "border-l-2 border-l-bad" : undefined;
      return <ValueBlock value={value} label="the result" className={mark} />;
    }
    default:
      return <ValueBlock value={part} label="this part" />;
  }
}
