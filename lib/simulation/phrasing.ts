import { wordsOf } from "../base/text.ts";

export const PRONOUN = /\b(?:it|them)\b/i;

const COURTESY =
  /^\W*(?:(?:please|(?:can|could|would|will) you|(?:i|we)(?:['’]d like| would like| want| need) to|let['’]s|also|now),? )+/i;

const IDIOMS: [RegExp, string][] = [
  [/\blook(?:s|ing)? (?:up|for)\b|^where(?: is| are|['’]s)\b/gi, "search"],
  [/\b(?:pull|bring) up\b/i, "get"],
  [/\bget rid of\b/i, "delete"],
  [
    /\b(?:open|raise|file)(?= an? (?:[\w-]+ ){0,3}(?:ticket|issue|incident|case|account|request)\b)/i,
    "create",
  ],
  [/\b(?:what|which) files (?:are (?:there|in)|exist)\b/i, "list directory"],
  [/\bwhat do you (?:know|remember)\b/i, "recall"],
  [/\bwhat day\b/i, "what date"],
  [
    /\b(?:run|execute)(?= `?(?:npm|npx|yarn|pip|cargo|make|docker|curl|sudo|ls|cat|echo|pwd|rm)\b)/i,
    "run command",
  ],
];

/** A request from its verb on: "Could you please stage it" asks for "stage it". */
export function withoutCourtesy(request: string): string {
  return request.replace(COURTESY, "");
}

/** A text with its idioms put in the words that tools use. */
export function inPlainWords(text: string): string {
  return IDIOMS.reduce((plain, [idiom, words]) => plain.replace(idiom, words), text);
}

/** What the request itself says where its plain form has this word. */
export function idiomFor(word: string, request: string): string | undefined {
  return IDIOMS.filter(([, words]) => wordsOf(words).includes(word))
    .map(([idiom]) => request.match(idiom)?.[0].toLowerCase())
    .find(Boolean);
}

/** Whether a request asks how things are. "Can you…?" and "How do I…?" ask for something to be done. */
export function isQuestion(request: string): boolean {
  return (
    asksWhether(request) ||
    /^\W*(?:what|which|who|where|when|why|how(?! (?:do|can|to)\b))\b/i.test(withoutCourtesy(request))
  );
}

/** Whether a request can be answered with yes or no. */
export function asksWhether(request: string): boolean {
  return /^\W*(?:is(?! it possible)|are(?! you able)|was|were|does|did|has|have (?:i|we|you|they))\b/i.test(
    request,
  );
}
