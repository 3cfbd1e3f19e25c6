import { NEGATED } from "../validator/intents/request.ts";
import type { Tool } from "../validator/schema.ts";
import { isDescription, matchTool } from "./match-tool.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { DICTATION } from "./phrasing.ts";
import { contentWords } from "./words.ts";

/** What a message asks for, and the tools that it rules out. One that asks for nothing has its `reply`. */
type Message = { request: string; forbidden: string[]; reply?: string };

const SMALL_TALK = Object.entries({
  "You're welcome.": /\b(?:thanks?(?: you)?(?: a lot)?|cheers)\b/gi,
  'Hello. I am a simulated model. Ask "What can you do?" to see the tools that I can call.':
    /\b(?:hi|hello|hey|good (?:morning|afternoon|evening)|(?:who|what|how) are you(?: doing| today)?)\b/gi,
  "All right.":
    /\b(?:no|yes|ok|okay|sure|great|cool|nice|perfect|very|(?:good)?bye|never ?mind|^stop$|^cancel$)\b/gi,
});

/** These often only qualify a request: "a flight without stops". */
const QUALIFIER = /^(?:without|no|not|of|rather than)\b(?! need)/i;
const NEGATION =
  /^.*?(?:n['’]?t|\b(?:not|never|without|no|of|than|avoid|off|skip))(?: (?:want|need|have))?(?: you)?(?: to)? /i;

export function readMessage(message: string, tools: readonly Tool[]): Message {
  if (isDescription(message, tools)) return { request: message, forbidden: [] };
  const words = masked(
    message,
    mentionsIn(message).filter(({ kind }) => kind === "quoted"),
  );
  const wanted = () => matchTool(words.replace(NEGATED, ""), tools)?.tool;
  const forbidden: string[] = [];
  let request = message;
  for (const { 0: clause, index } of [...words.matchAll(NEGATED)].slice(0, 8).reverse()) {
    const tool = matchTool(clause.replace(NEGATION, ""), tools)?.tool;
    const mayBelong = QUALIFIER.test(clause) || DICTATION.test(words.slice(0, index));
    if (mayBelong && (!tool || tool === wanted())) continue;
    if (tool) forbidden.push(tool.name);
    const before = request.slice(0, index).replace(/[\s,;]*\b(?:but|and|instead)\s*$/i, "");
    request = (before + request.slice(index + clause.length)).replace(/^[\s,;:.!–—-]+|[\s,;]+$/g, "");
  }
  const rest = SMALL_TALK.reduce((text, [, pattern]) => text.replace(pattern, ""), request);
  if (/[\d"“`]|^'/.test(rest) || contentWords(rest).length > 0) return { request, forbidden };
  const reply = SMALL_TALK.find(([, pattern]) => request.match(pattern))?.[0];
  return { request, forbidden, reply: request === message ? reply : "All right, I won't." };
}
