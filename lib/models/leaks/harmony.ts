import type { Found, Reader, SearchedText } from "./source.ts";

const HEADER = /<\|(?:start|channel)\|>(?:[^<]|<\|(?:channel|constrain)\|>){0,400}<\|message\|>/y;
/** What is left of a header when a server strips its first token, or all of them. */
const STRIPPED_HEADER =
  /(?:assistant)?(?:commentary|analysis)? ?to=functions\.[\w.-]{1,256}(?![\w.-])(?:\s|<\|\w{1,9}\|>|commentary|json|code){0,10}(?=\{)/y;
const MESSAGE_END = /<\|(?:end|start|channel)\|>/g;

export const STRIPPED_STARTS = ["", "assistant"].flatMap((role) =>
  ["", "commentary", "analysis"].map((channel) => `${role}${channel} to=`.trimStart()),
);

/** gpt-oss: `<|channel|>commentary to=functions.name <|constrain|>json<|message|>{…}<|call|>` */
export const readHarmony: Reader = (source, start) => {
  const whole = source.match(HEADER, start);
  const header = whole ?? source.match(STRIPPED_HEADER, start);
  if (!header) return undefined;
  const recipient = /\bto=([^\s<{]+)/.exec(header[0])?.[1];
  if (!recipient) return readWords(source, header[0], header.end);
  // A message to the assistant is a tool's result, not a call.
  const written = recipient === "assistant" ? undefined : source.rawArguments(header.end);
  if (!written) return undefined;
  const call = { name: recipient.replace(/^functions\./, ""), arguments: written.text };
  return { call, end: written.end, format: "harmony", hasToken: whole !== undefined };
};

/** The messages that lead up to a call. */
function readWords(source: SearchedText, header: string, from: number): Found | undefined {
  const channel = /<\|channel\|>(analysis|commentary)/.exec(header)?.[1];
  const end = channel && source.match(MESSAGE_END, from)?.index;
  if (!end) return undefined;
  const words = source.text.slice(from, end);
  return { end, hasToken: true, ...(channel === "analysis" ? { thought: words } : { said: words }) };
}
