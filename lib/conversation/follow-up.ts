import { isPlaceholder, STOP_WORDS, tokensOf } from "../base/english.ts";
import { setOf } from "../base/text.ts";

/** How much is read of the start of a message, and of the end of the assistant's. */
const READ = 400;

const YES_OR_NO = "yes yeah yep yup y sure no nope nah n sí si oui non ja nein sim não да нет";
const ANSWERS = setOf(YES_OR_NO);

/** The "no" of "No, use main" is an answer, and that of "No idea how to bake bread" is not. */
const NO_AS_ARTICLE = /^\s*no (?!thanks)\p{L}/iu;

/** A message may open with these whatever follows them. */
const OPENERS = setOf(
  `${YES_OR_NO} ok okay k alright right great good nice cool fine perfect thanks thank hmm hm oh ah oops well wait sorry
   actually please so but then now just`,
);

/** Words that point back, or that only steer work which is under way. They name no new task. */
const POINTERS = setOf(
  `it that this them those these one ones both all either neither none other others another same rest former latter
   first second third last next previous above more less again too also instead anyway else
   go ahead proceed continue carry keep going resume finish try retry redo repeat rerun stop cancel undo
   confirm confirmed approve approved agreed correct exactly absolutely definitely course sounds looks lgtm done
   work works worked working fail fails failed failing wrong broken error mind why really sure mean meant elaborate different`,
);

/** They add nothing, and alone they do not point back. */
const FILLERS = setOf(
  "still yet once time thing things way option approach anything quite happened get got said think seems only bit show",
);

const DETERMINER = "the|a|an|my|our|your|his|her|their|some|all|every|this|that|these|those";
const PREPOSITION = "in|on|at|for|from|to|with|without|by|about|under|as|using|only|not";

const THE_SAME = `(?:do )?(?:the )?same (?:thing|again|but|${PREPOSITION}) `;
const REPEAT = new RegExp(`^(?:and )?${THE_SAME}`);

const FRAGMENTS = [
  // "and the other file?", "also in French", "and tomorrow?"
  `(?:and|or|also|plus) (?:also )?(?:(?:${DETERMINER}|${PREPOSITION}) |<|\\S+(?: s| too)?$)`,
  "(?:and )?(?:what|how) about ",
  THE_SAME,
  `(?:retry|try again|continue|proceed|go ahead) (?:but|${PREPOSITION}) `,
  "the (?:other|same|first|second|last) \\S+$",
  "a (?:bit|little) |i meant? |do$",
];
const FRAGMENT = new RegExp(`^(?:${FRAGMENTS.join("|")})`);
const PHRASE = new RegExp(`^(?:${PREPOSITION}) `);

const QUESTION =
  /^(?:and |also )?(?:what|whats|who|when|where|which|why|how|is|are|does|did|can|could|would|should|(?:do|will) (?:i|you|we|the|my)) /;

/** A verb and its object, as in "book a table" and "read notes.md", or a stated wish. */
const COMMAND = new RegExp(
  `^(?:i (?:want|need|d like|would like) |(?:list|show|find|search|run|open|read|write|create|play|get|check|tell|look|turn|help) |(?!(?:use|its|i|${DETERMINER}|${PREPOSITION}) )[a-z]+ (?:${DETERMINER}|me|<path>|<url>)(?: |$))`,
);

/** "Make it shorter", but not "is it raining", "that" in "remember that the launch moved", or "this week". */
const PRONOUN =
  /(?<!\b(?:is|will|does|was|would|has|s) )\bit\b(?! (?:is|s)\b)|\b(?:them|those|the other|the same)\b|\bthat\b(?! (?:the|a|i|my|we|you|\S+ (?:is|are))\b)|\b(?:this|these)$/;
const ADDITION = /\b(?:again|too|as well|instead|one|ones)(?: please)?$/;

const CHANGE_OF_SUBJECT =
  /\b(?:by the way|btw|unrelated|(?:new|another|different|separate) (?:question|topic|task)|forget (?:it|that) \S|never mind \S)/;

/** A program that has no role for a tool's result sends it in the user's name. */
const TOOL_RESULT =
  /^\s*(?:<(?:tool|function)[_-](?:response|result|output)|(?:observation|tool (?:result|output))\s*:)/i;

/**
 * Whether a user's message leans on what came before ("yes, do it", "try again", "and the other file?"), and is no
 * request of its own. `reply` is what the assistant said last: an answer to its question leans on it too.
 */
export function leansOnEarlier(message: string, reply = ""): boolean {
  if (TOOL_RESULT.test(message.slice(0, READ))) return true;
  const words = wordsIn(message);
  const { all, tokens, text, topics } = words;
  if (CHANGE_OF_SUBJECT.test(all.join(" "))) return false;
  if (lacksTask(words)) return true;
  if (topics.length <= 3 && tokens.length <= 9 && pointsBack(text)) return true;
  if (QUESTION.test(text)) return false;

  const question = questionIn(reply);
  const isCommand = COMMAND.test(text);
  if (ANSWERS.has(all[0] as string) && !NO_AS_ARTICLE.test(message))
    return !isCommand || (question.length > 0 && all[1] !== "thanks");
  if (question.length === 0) return false;
  if (topics.some((topic) => !isPlaceholder(topic) && question.includes(topic))) return true;
  return !isCommand && (topics.length <= 1 || !isYesOrNo(question));
}

/** Whether a message leaves out what is to be done, as "go on" and "and the other file?" do, and "push it" does not. */
export function isElliptical(message: string): boolean {
  return lacksTask(wordsIn(message));
}

/** Whether a message asks for the previous task on something else, as "same for the tests" does. */
export function repeatsTask(message: string): boolean {
  const { text, topics } = wordsIn(message);
  return topics.length <= 4 && REPEAT.test(text);
}

/** `tokens` and `text` are without the openers. `topics` are those that name something. */
type Words = { all: string[]; tokens: string[]; text: string; topics: string[] };

function wordsIn(message: string): Words {
  const all = tokensOf(message.trimStart().slice(0, READ));
  const start = all.findIndex(
    (token, at) => !OPENERS.has(token) && !(token === "you" && all[at - 1] === "thank"),
  );
  const tokens = start < 0 ? [] : all.slice(start);
  return { all, tokens, text: tokens.join(" "), topics: tokens.filter(isTopic) };
}

function lacksTask({ tokens, text, topics }: Words): boolean {
  return (
    // Nothing but "ok, thanks", an emoji, an attachment or values.
    tokens.every((token) => isPlaceholder(token) || token === "and") ||
    (topics.length === 0 && tokens.some((token) => POINTERS.has(token)) && !/\bwhat time\b/.test(text)) ||
    (topics.length <= 4 && FRAGMENT.test(text)) ||
    (tokens.length <= 4 && PHRASE.test(text))
  );
}

function isTopic(token: string): boolean {
  return ![STOP_WORDS, OPENERS, POINTERS, FILLERS].some((words) => words.has(token));
}

/** A pronoun after two topics, as in "find the report and print it", stands for something in its own message. */
function pointsBack(text: string): boolean {
  const pronoun = PRONOUN.exec(text);
  const before = text.slice(0, pronoun?.index).split(" ").filter(Boolean);
  return ADDITION.test(text) || (pronoun !== null && before.filter(isTopic).length <= 1);
}

const ASKS =
  /[?？]|\b(?:please (?:provide|tell|give|confirm|specify|send|share|choose)|let me know (?:which|what|wh|your|the)|i(?:['’]ll| will)? need (?:your|the|to know))/i;
/** An offer of more help invites a new request, not an answer. */
const OFFER =
  /\b(?:(?:any|some)thing else|what else|(?:how|what) (?:can|may) i|what (?:would you like|do you want) (?:me )?to do|what(?:['’]s| is)? next|other questions)\b/i;

/** The words of the question with which a reply ends, if it ends with one. */
function questionIn(reply: string): string[] {
  const end = reply.trimEnd().slice(-READ);
  const asked = end
    .split(/(?<=[.!?])\s+/)
    .filter((sentence) => ASKS.test(sentence.replace(/\?\w/g, "")) && !OFFER.test(sentence));
  return tokensOf(asked.join(" "));
}

/** "Shall I go on?", but not "Do you mean A or B?" or "Can you give me your id?". */
function isYesOrNo(question: readonly string[]): boolean {
  const text = question.join(" ");
  return (
    /^(?:shall|should|do|does|is|are|would|want|can i|may i) /.test(text) &&
    !/ (?:or|which|what|have|know) /.test(text)
  );
}
