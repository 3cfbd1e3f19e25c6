import { readLoose } from "../base/json/loose.ts";
import { isJsonObject, isSame, type JsonObject, objectOr, parseJson } from "../base/json/value.ts";
import type { ToolCall, ToolResult } from "./message.ts";

/** A call of the conversation, as a rule's condition sees it. Its JSON is parsed only if a condition reads it. */
export class EarlierCall {
  answer: ToolResult | undefined;
  private parsedArgs: JsonObject | undefined;
  private parsedResult: unknown;

  /** `name` is the catalog's. */
  constructor(
    readonly name: string,
    readonly sent: Pick<ToolCall, "name" | "arguments">,
  ) {}

  get args(): JsonObject {
    this.parsedArgs ??= objectIn(this.sent.arguments);
    return this.parsedArgs;
  }

  get ok(): boolean {
    return this.answer?.isError === false;
  }

  /** Data if the result is JSON, and otherwise its text. `null` for a call that has no result yet. */
  get result(): unknown {
    if (!this.answer) return null;
    this.parsedResult ??= this.answer.value ?? parseJson(this.answer.text) ?? this.answer.text;
    return this.parsedResult;
  }

  is({ name, arguments: given = {} }: { name: string; arguments?: unknown }): boolean {
    return name === this.sent.name && isSame(this.args, typeof given === "string" ? objectIn(given) : given);
  }
}

function objectIn(text: string): JsonObject {
  const strict = parseJson(text);
  if (isJsonObject(strict)) return strict;
  const loose = readLoose(text);
  return objectOr(loose.ok && loose.value);
}
