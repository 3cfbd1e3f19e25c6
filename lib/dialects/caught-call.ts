import { readLoose } from "../base/json/loose.ts";
import { isJsonObject, parseJson, valueAt } from "../base/json/value.ts";

/** A call that the model's own server found fault with, and reported in place of a reply. */
export type CaughtCall = {
  /** The server's objection. */
  reason: string;
  /** What the model wrote, if the server says. */
  written: string;
};

/** Groq's words, for where the AI SDK has dropped the code `tool_use_failed`. */
const GROQ =
  /^(?:tool call validation failed|failed to call a function|failed to parse tool call arguments as JSON$|tool choice is none, but model called)/i;
const OLLAMA_QUOTE = /^error parsing tool call: raw='(.*)', err=/s;
const OLLAMA = /^(?:error parsing tool call|XML syntax error on line|[\w.-]+ tool call parsing failed)/;
/** Chat Completions has the reason as `function_call_filter: MALFORMED_FUNCTION_CALL`. */
const GEMINI_REASON = /MALFORMED_FUNCTION_CALL|UNEXPECTED_TOOL_CALL/i;
const GEMINI_QUOTE = /^Malformed function call:?\s*/i;

export function isMalformedCall(finishReason: unknown): boolean {
  return typeof finishReason === "string" && GEMINI_REASON.test(finishReason);
}

/** The call behind a finish reason of Gemini's. `message` is its `finishMessage`. */
export function malformedCall(message = ""): CaughtCall {
  return GEMINI_QUOTE.test(message) || message === ""
    ? { reason: "Malformed function call", written: message.replace(GEMINI_QUOTE, "") }
    : { reason: message, written: "" };
}

/** The call that an error is about, if it is about one. The error is a body, parsed or not, or what a stream held. */
export function caughtCallIn(thrown: unknown, depth = 0): CaughtCall | undefined {
  const error = typeof thrown === "string" ? (parseJson(thrown) ?? { message: thrown }) : thrown;
  if (!isJsonObject(error) || depth > 4) return undefined;
  // The AI SDK keeps a refusal's body, and OpenRouter that of the provider behind it.
  const inner = error.responseBody ?? error.error ?? valueAt(error, ["metadata", "raw"]);
  const within = caughtCallIn(inner, depth + 1);
  if (within) return within;

  const reason = typeof error.message === "string" ? error.message : "";
  if (error.code === "tool_use_failed" || GROQ.test(reason)) {
    const { failed_generation: written } = error;
    return { reason: reason || "tool_use_failed", written: typeof written === "string" ? written : "" };
  }
  if (GEMINI_QUOTE.test(reason)) return malformedCall(reason);
  if (!OLLAMA.test(reason)) return undefined;
  const quoted = OLLAMA_QUOTE.exec(reason);
  return { reason: quoted ? reason.slice(quoted[0].length) : reason, written: quoted?.[1] ?? "" };
}

const OPENINGS = [
  /\{\s*"name"\s*:\s*"([^"]{1,200})"\s*,\s*"(?:arguments|parameters)"\s*:\s*/,
  /<function=([^\s<>{([=]{1,200})[\s>=]{0,8}/,
  /\bcall:(?:default_api[:.])?([\w.-]{1,200})\s{0,8}/,
  /\bdefault_api\.([\w.-]{1,200})/,
];
const OPENING = new RegExp(OPENINGS.map(({ source }) => source).join("|"), "g");
const NAMED_TOOL = /(?:call|for) tool '?([^\s']{1,200})/;

/**
 * The names and arguments in what the model wrote, as far as they show. A name or arguments that the server did not
 * pass on are empty: Ollama quotes only the arguments, and Groq at times only the name.
 */
export function callsIn({ reason, written }: CaughtCall): { name: string; arguments: string }[] {
  const calls: { name: string; arguments: string }[] = [];
  const opening = new RegExp(OPENING);
  for (let found = opening.exec(written); found; found = opening.exec(written)) {
    const read = readLoose(written, opening.lastIndex);
    const end = read.ok ? read.end : written.length;
    calls.push({ name: found.slice(1).join(""), arguments: written.slice(opening.lastIndex, end) });
    opening.lastIndex = end;
  }
  return calls.length > 0 ? calls : [{ name: NAMED_TOOL.exec(reason)?.[1] ?? "", arguments: written }];
}
