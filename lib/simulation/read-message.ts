import { isToolQuery } from "../base/tool-query.ts";
import { NEGATED } from "../validator/intents/request.ts";
import type { Tool } from "../validator/schema.ts";
import { listTools, summaryOf } from "./markdown.ts";
import { isDescription, matchTool } from "./match-tool.ts";
import { mentionsIn, withoutQuotes } from "./mentions.ts";
import { DICTATION } from "./phrasing.ts";
import { contentWords } from "./words.ts";

/** What a message asks for, and the tools that it rules out. One that asks for nothing has its `reply`. */
type Message = { request: string; forbidden: string[]; reply?: string };

const SMALL_TALK = Object.entries({
  "You're welcome.": /\b(?:thanks?(?: you)?(?: a lot)?|cheers)\b/gi,
  'Hello. I am a simulated model. Ask "What can you do?" to see the tools that I can call.':
    /\b(?:hi|hello|hey|good (?:morning|afternoon|evening)|(?:who|what|how) are you(?: doing| today)?|are you (?!sure)(?:an? )?\w+(?=\W*$)|what(?:['’]s| is) your name)\b/gi,
  "All right.":
    /\b(?:no|yes|ok|okay|sure|great|cool|nice|perfect|very|(?:good)?bye|lol|wow|haha|actually|wait|forget (?:it|that)|never ?mind|^stop$|^cancel$)\b/gi,
});

/** These often only qualify a request: "a flight without stops". */
const QUALIFIER = /^(?:without|no|not|of|rather than)\b(?! need)/i;
const NEGATION =
  /^.*?(?:n['’]?t|\b(?:not|never|without|no|of|than|avoid|off|skip))(?: (?:want|need|have))?(?: you)?(?: to)? /i;
/** The words around one of these may still match a tool, which is then the very one that is not wanted. */
const FOREIGN_NEGATION = /(?<!\S)(?:nichts?|kein\w{0,2}|pas|jamais|nunca|não|niet|inte|ikke|nie)(?![\w-])/i;

/** "What does git_add do?" is about one tool, and "Is there a tool for that?" about all. */
function aboutTools(message: string, tools: readonly Tool[]): string | undefined {
  const [, name] = /^\W*what(?: does| is|['’]s) (?:the )?(\S+)(?: tool)? (?:do|for)\W*$/i.exec(message) ?? [];
  const named = tools.find((tool) => tool.name === name);
  if (named) return summaryOf(named);
  const isAsked =
    /^\W*(?:wh|how many|is there|do you)(?=.*\b(?:tools?|triggers|actions)\b).*\b(?:you|there|available|tool for)\b/i;
  return isToolQuery(message) || isAsked.test(message) ? listTools(tools) : undefined;
}

export function readMessage(message: string, tools: readonly Tool[]): Message {
  if (isDescription(message, tools)) return { request: message, forbidden: [] };
  const words = withoutQuotes(message);
  const isForeign = FOREIGN_NEGATION.test(words.split(DICTATION)[0] ?? "");
  const answer = isForeign ? "I read only English." : aboutTools(words, tools);
  if (answer) return { request: "", forbidden: [], reply: answer };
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
    // "Don't delete a.ts, just read it" is still about a.ts.
    const [value, other] = mentionsIn(clause);
    if (value && !other)
      request = request.replace(/(?<=\bjust \w+ )(?:it|his|her)\b(?! all)/i, () => value.value);
  }
  const rest = SMALL_TALK.reduce((text, [, pattern]) => text.replace(pattern, ""), request);
  if (/[\d"“`]|^'/.test(rest) || contentWords(rest).length > 0) return { request, forbidden };
  const reply = SMALL_TALK.find(([, pattern]) => request.match(pattern))?.[0];
  return { request, forbidden, reply: request === message ? reply : "All right, I won't." };
}
