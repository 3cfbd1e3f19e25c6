import { stringifyExact } from "@/lib/base/json/exact.ts";
import { plural } from "@/lib/base/text.ts";
import { isTranscript } from "@/lib/events/origin.ts";
import type { Step } from "@/lib/events/timeline.ts";
import { type Run, useModelRequest } from "../data/runs.ts";
import { CodeBlock, ValueBlock } from "../ui/code-block.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { SentMessage } from "./sent-message.tsx";

type Props = { run: Run; step: Step };

/** Exactly what the model was sent in a step. */
export function SentTab(props: Props) {
  if (!isTranscript(props.run.timeline.start?.model)) return <Sent {...props} />;
  return (
    <p className="text-muted">A transcript holds the messages, but not the exact request of each step.</p>
  );
}

function Sent({ run, step }: Props) {
  // The request is stored after the step starts, and before anything else happens in it.
  const isStored =
    Boolean(step.end || step.text || step.reasoning || step.retries.length > 0) ||
    run.timeline.status !== "running";
  const query = useModelRequest(run.id, step.number, isStored);
  if (!query.data) return <QueryFallback query={query} label="Waiting for the model" />;
  const { messages, tools, http } = query.data;

  return (
    <>
      <ol aria-label="Messages" className="flex flex-col gap-3">
        {messages.map((message, index) => (
          <SentMessage key={index} message={message} />
        ))}
      </ol>
      <div className="border-t pt-2">
        {tools.length > 0 && (
          <Disclosure summary={`${plural(tools.length, "tool")} offered`}>
            <ValueBlock value={tools} label="the tools" />
          </Disclosure>
        )}
        <Disclosure summary="The messages as JSON">
          <ValueBlock value={messages} label="the messages" />
        </Disclosure>
        {http && (
          <Disclosure summary="The HTTP request">
            <CodeBlock text={`POST ${http.url}`} label="the address" />
            <CodeBlock json text={http.text ?? stringifyExact(http.body, 2)} label="the request body" />
          </Disclosure>
        )}
      </div>
    </>
  );
}
