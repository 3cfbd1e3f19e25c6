import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { stringifyExact } from "../../base/json/exact.ts";
import { seededRandom } from "../../base/random.ts";
import type { CallFault, Injection } from "../../events/model.ts";
import type { Tool } from "../../validator/index.ts";
import { exchangesIn } from "../conversation.ts";
import { badArguments, cutOff, parseObject, sloppyJson } from "./arguments.ts";
import { wrongName } from "./names.ts";
import { inventedValue } from "./values.ts";
import { wrongTool } from "./wrong-tool.ts";

export type FaultContext = {
  /** The tools, under the names by which the model knows them. */
  tools: Tool[];
  /** What the message's intent allows, or `null` for any tool. */
  allowedTools: string[] | null;
  seed: number;
};

type RawCall = Injection["original"];

/** What a call becomes: another call, or text. `undefined` when the fault cannot apply to it. */
export function damage(
  call: RawCall,
  fault: CallFault,
  context: FaultContext,
  prompt: LanguageModelV3Prompt,
): RawCall | { text: string } | undefined {
  const random = seededRandom(context.seed, fault.kind, call.name);
  const args = parseObject(call.arguments);
  const tool = context.tools.find(({ name }) => name === call.name);
  const withArguments = (text: string | undefined) =>
    text === undefined ? undefined : { ...call, arguments: text };

  switch (fault.kind) {
    case "typo":
    case "namespace":
    case "synonym":
    case "invented":
    case "leaked-token": {
      const name = wrongName(fault.kind, call.name, context.tools, random, fault.name);
      return name === undefined ? undefined : { ...call, name };
    }
    case "wrong-tool": {
      const request = exchangesIn(prompt).at(-1)?.request ?? "";
      return wrongTool(call.name, { ...context, request, preferred: fault.name }, random);
    }
    case "bad-arguments":
      return withArguments(tool && args && badArguments(tool, args, random));
    case "invented-value":
      return withArguments(
        tool && args && inventedValue(tool, args, { prompt, preferred: fault.name }, random),
      );
    case "broken-json":
      return withArguments(args && cutOff(args, random));
    case "sloppy-json":
      return withArguments(args && sloppyJson(args, random));
    case "leaked-call": {
      // An argument that holds the closing tag must not end the markup early.
      const json = args && stringifyExact({ name: call.name, arguments: args }).replaceAll("</", "<\\/");
      return json === undefined ? undefined : { text: `<tool_call>${json}</tool_call>` };
    }
  }
}
