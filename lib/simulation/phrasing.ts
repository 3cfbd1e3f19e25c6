import { stem } from "../base/english.ts";
import { masked, mentionsIn } from "./mentions.ts";
import { actionOfTerm, contentWords, isStopWord, isWriteVerb } from "./words.ts";

export const PRONOUN = /\b(?:it|them)\b/i;

/** Words that are to be passed on, and are no instruction: "Email Bob saying don't wait". */
export const DICTATION = /\b(?:saying|to say|that(?= \w+\W+\w))\b/i;

const AT = String.raw`at (?:\d[\d:]* ?(?:[ap]m)?|noon|midnight)`;
export const SCHEDULE = new RegExp(
  String.raw`((?:\b${AT},? )?\b(?:^tomorrow|^tonight|(?<!\b(?:the|my|our) )(?:daily|hourly|weekly|monthly)|(?:every|each) (?:\d+ )?(?:\w*day|morning|evening|night|minute|hour|week|month)s?(?: morning| evening)?)\b(?:,? ${AT})?)[,:]? *`,
  "di",
);

const COURTESY =
  /^\W*(?:(?:hi|hello|hey|thanks|ok|okay|yes|actually|please|(?:can|could|would|will) you|(?:i|we)(?:['’]d like| would like| want| need)(?: you)? to|let['’]s|go ahead and|tell me(?= wh| how)|also|now|just|only)[,.!]? )+/i;

/** The first word, any small words, and what follows up to a preposition or a value. */
const COMMAND =
  /^(\p{L}+)((?: (?:me|us|it|him|them|up|on|off|out|an?|the|my|our|all|some|this(?! is)|new|everything)\b)*)((?: (?!(?:to|in|into|on|at|for|from|with|of|as|about|and|that|saying|called|named|titled)\b)[\p{L}'’-]+)*)/iu;

/** What follows is a text to search for: "Which files mention discount?" */
export const FILES_WITH =
  /^(?:(?:show|list|find)(?: me)? |in )?(?:wh(?:at|ich)|(?:all )?the|all|(?:do|does) any) files? (?:that |which )?(?:mention|contain|use|import|reference|refer to)(?:s|ing)?(?: the (?:word|text))? /i;

const IDIOMS: [RegExp, string][] = [
  [FILES_WITH, "search files for "],
  [
    /\bwh(?:at|ich) files (?:(?:have|did|were|are) )?(?:i |we |been )?(?:changed?|modified)\b/i,
    "status of modified files",
  ],
  [
    /\b(?:what(?:['’]s| has| have| did| was)?(?: i| we)? changed?|(?<=^(?:show|list|view)(?: me)? (?:the|my) )changes)(?= (?:in|to) )/i,
    "diff changes",
  ],
  [/\blook(?:s|ing)? (?:up|for)\b|^where(?: is| are|['’]s)\b/gi, "search"],
  [/\b(?:pull|bring) up\b/i, "get"],
  [/\bget rid of\b/i, "delete"],
  [/^(?:log|sign) (?:me |us )?(?:out|off)\b/i, "logout"],
  [/^git (\w+)/i, "$1 git"],
  [/\bwork out\b/i, "calculate"],
  [/^google\b/i, "search the web for"],
  [/^e?mail\b/i, "send email to"],
  [
    /\b(?:open|raise|file)(?= an? (?:[\w-]+ ){0,3}(?:ticket|issue|incident|case|account|request)\b)/i,
    "create",
  ],
  [
    /\b(?:wh(?:at|ich)|how many) files (?:are (?:there|in)|exist|in)\b|\bcount the files\b/i,
    "list directory",
  ],
  [/^[Ww]hat(?:['’]s| is) in(?! readme)(?= [a-z]+\W*$)/, "list directory"],
  [/\badd (.{1,99}) to the staging area\b/i, "stage $1"],
  [/\bPR(?=s?\b)/, "pull request"],
  [/\bwhat do you (?:know|remember)\b/i, "recall"],
  [/\bwhat day\b/i, "what date"],
  [
    /\b(?:run|execute)(?= `?(?:npm|npx|yarn|pip|cargo|make|docker|curl|sudo|ls|cat|echo|pwd|rm)\b)/i,
    "run command",
  ],
  [/^(?=(?:npm|npx|sudo|pwd|rm)\b)/, "run command "],
];

/** A request from its verb on: "Could you please stage it" asks for "stage it". */
export function withoutCourtesy(request: string): string {
  return request.replace(COURTESY, "");
}

/** A text with its idioms put in the words that tools use. */
export function inPlainWords(text: string): string {
  return IDIOMS.reduce((plain, [idiom, words]) => plain.replace(idiom, words), withoutCourtesy(text));
}

/** Whether a request asks how things are. "Can you…?" asks for something to be done. */
export function isQuestion(request: string): boolean {
  return /^\W*(?:what|which|who|where|when|why|how|is(?! it possible)|are(?! you able)|was|were|does|did|has|should|(?:have|do|will) (?:i|we|you|they|it|the)|(?:can|could)(?= .*\bbe\b))\b/i.test(
    withoutCourtesy(request),
  );
}

/** `object` holds the words for what the verb is done to. Without an article, they may be a value: "write hello". */
export type Command = { verb: string; object: string[]; hasArticle: boolean };

/** The parts of an imperative. An unknown word counts as a verb by what follows it: "water the plants". */
export function commandIn(request: string): Command | undefined {
  const plain = inPlainWords(request);
  const values = mentionsIn(plain).filter(({ kind }) => kind !== "name" && kind !== "number");
  const [, first = "", small = "", rest = ""] = COMMAND.exec(masked(plain, values)) ?? [];
  const verb = first.toLowerCase();
  const isVerb = actionOfTerm(stem(verb)) || isWriteVerb(stem(verb)) || small !== "";
  if (!isVerb || isStopWord(verb) || isQuestion(plain)) return undefined;
  return { verb, object: contentWords(rest), hasArticle: /\b(?:an?|the|my|our)\b/i.test(small) };
}
