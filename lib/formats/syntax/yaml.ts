import {
  boolCoreTag,
  CORE_SCHEMA,
  constructFromEvents,
  EVENT_ID,
  type Event,
  floatCoreTag,
  getScalarValue,
  intCoreTag,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  SCALAR_STYLE,
  type ScalarTagDefinition,
  YAMLException,
} from "js-yaml";
import { numberIn } from "../../base/json/numbers.ts";
import { isJsonObject, setOwn } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { clip } from "../../base/text.ts";
import { type Failure, failure } from "../failure.ts";
import { withPlainSpaces } from "./code-strings.ts";
import { type Documents, MOST_DEPTH, TOO_DEEP } from "./document.ts";
import { lineFinder, type Member, pathLineFinder } from "./lines.ts";
import { keepSpelling } from "./spellings.ts";

const { DOCUMENT, MAPPING, SEQUENCE, SCALAR, ALIAS, POP } = EVENT_ID;

/** An unquoted value that YAML does not take for text, such as `3.10` or `true`, with what was written. */
class Guess {
  constructor(
    readonly value: unknown,
    readonly spelling: string,
  ) {}
}

const GUESSING_TAGS = [nullCoreTag, boolCoreTag, keepingDigits(intCoreTag), keepingDigits(floatCoreTag)].map(
  (tag) => ({
    ...tag,
    resolve(source: string, isExplicit: boolean, tagName: string) {
      const value = tag.resolve(source, isExplicit, tagName);
      const isPlain = isExplicit || source === "" || (typeof value === "number" && String(value) === source);
      return value === NOT_RESOLVED || isPlain ? value : new Guess(value, source);
    },
  }),
);

const keyText = (key: unknown): unknown => (key instanceof Guess ? key.spelling : key);
/** A key is always text, so `1.10` stays apart from `1.1`. */
const MAP_TAG: typeof mapTag = {
  ...mapTag,
  addPair: (map, key, value) => mapTag.addPair(map, keyText(key), value),
  has: (map, key) => mapTag.has(map, keyText(key)),
};

/** `checkLimits` bounds the merges. */
const OPTIONS = { schema: CORE_SCHEMA.withTags(mergeTag, MAP_TAG, GUESSING_TAGS), maxTotalMergeKeys: -1 };
/** The indentation, dashes and key of a line that may have a no-break space. There, a space is syntax. */
const LINE_START = /^(?=.*[\u00a0\u2002-\u202f])(?:[^\S\n]|-(?=\s))*(?:[^\s:]{1,200}:[^\S\n]+)?/gm;
/** YAML forbids these, but descriptions have them. They are hidden from the parser, and kept in the values. */
const UNPRINTABLE = /[^\P{Cc}\t\n\r]|[\p{Cs}\ufffe\uffff]/gu;
const FOREIGN_TAG = /^!(?!!(?:int|float|bool|null|merge)$)/;

/** The library parses the text into a flat list of events that point into it, then builds values from those. */
export function readYaml(source: string): Documents | Failure {
  const text = source.replace(LINE_START, withPlainSpaces);
  const lineAt = lineFinder(text);
  try {
    const events = parseEvents(text.replace(UNPRINTABLE, "_"), { maxDepth: MOST_DEPTH });
    for (const [at, event] of events.entries()) mend(event, events[at - 1], text);
    checkLimits(events, text);
    const values = constructFromEvents(events, { ...OPTIONS, source: text });
    settleGuesses(values);
    const documents = events
      .flatMap(({ type }, at) => (type === DOCUMENT ? { at: at + 1, offset: offsetOf(events[at + 1]) } : []))
      .map((root, index) => ({
        value: values[index],
        lineOf: pathLineFinder(root, (at) => membersOf(at, events, text), lineAt),
      }));
    return {
      ok: true,
      syntax: "yaml",
      documents: documents.filter(({ value }) => value !== null),
      warnings: [],
    };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    return failure(explain(error.reason, text.slice(offset, offset + 100)), lineAt(offset));
  }
}

/** A tag for numbers that keeps those which JavaScript would round. */
function keepingDigits(tag: ScalarTagDefinition<number>): ScalarTagDefinition {
  return {
    ...tag,
    resolve(source, ...rest) {
      const value = tag.resolve(source, ...rest);
      // YAML also allows `+1`, `007`, `0xFF`, `.5` and `5.`.
      const spelling = source
        .replace(/^\+/, "")
        .replace(/^(-?)0*(?=\d)/, "$1")
        .replace(/^(-?)\./, "$10.")
        .replace(/\.(?!\d)/, "");
      if (typeof value !== "number") return value;
      return numberIn(/^0[xo]/.test(source) ? String(BigInt(source)) : spelling) ?? value;
    },
  };
}

/** Puts each guess's value in its place, and keeps its spelling. */
function settleGuesses(holder: object): void {
  for (const [key, member] of Array.isArray(holder) ? holder.entries() : Object.entries(holder)) {
    if (member instanceof Guess) {
      setOwn(holder, String(key), member.value);
      keepSpelling(holder, String(key), member.spelling);
    } else if (Array.isArray(member) || isJsonObject(member)) settleGuesses(member);
  }
}

/** Words the library's reason for a user. A reason from this file is a sentence already. */
function explain(reason: string, textThere: string): string {
  if (reason.endsWith(".")) return reason;
  if (reason.includes("maxDepth")) return TOO_DEEP;
  if (reason !== "duplicated mapping key") return `This is not valid YAML: ${clip(reason, 200)}.`;
  return `The key '${clip(textThere.replace(/["']?:\s.*/s, ""), 40)}' is given twice.`;
}

/** Changes an event where strict YAML would lose what its author meant. */
function mend(event: Event, previous: Event | undefined, text: string): void {
  // Another program's tag, such as `!Ref`, is cut down to `!`, which leaves the value as it is written.
  if ("tagEnd" in event && FOREIGN_TAG.test(text.slice(event.tagStart, event.tagEnd)))
    event.tagEnd = event.tagStart + 1;
  // An unquoted `$ref: #/components/...` is an empty value and a comment. The comment becomes the value.
  if (event.type !== SCALAR || event.valueStart >= 0 || previous?.type !== SCALAR) return;
  const pair = /^(\$ref: +)#\/\S+/.exec(text.slice(previous.valueStart, previous.valueEnd + 1000));
  if (!pair?.[1]) return;
  event.valueStart = previous.valueStart + pair[1].length;
  event.valueEnd = previous.valueStart + pair[0].length;
}

type Extent = { anchor: string; size: number; height: number };

/** Refuses what is no JSON within the limits. An alias counts at the size and depth of what it stands for. */
function checkLimits(events: readonly Event[], text: string): void {
  const anchors = new Map<string, Extent>();
  const parents: Extent[] = [];
  let current: Extent = { anchor: "", size: 0, height: 0 };
  let offset = 0;
  const refuse = (reason: string): never => YAMLException.throwAt(text, offset, reason);
  for (const event of events) {
    offset = Math.max(offset, offsetOf(event));
    const anchor = "anchorEnd" in event ? text.slice(event.anchorStart, event.anchorEnd) : "";
    let ended = current;
    if (event.type === POP) current = parents.pop() ?? current;
    else if (event.type === ALIAS)
      ended =
        anchors.get(anchor) ?? refuse(`The alias *${clip(anchor, 40)} has no anchor that ends above it.`);
    else if (event.type === SCALAR) {
      const written = text.slice(event.valueStart, event.valueEnd);
      if (event.style === SCALAR_STYLE.PLAIN && /^[-+]?\.(?:inf|nan)$/i.test(written))
        refuse(`JSON has no number ${written}.`);
      ended = { anchor, size: written.length + 1, height: 0 };
    } else {
      anchors.delete(anchor);
      parents.push(current);
      current = { anchor, size: 2, height: 0 };
      continue;
    }
    if (ended.anchor) anchors.set(ended.anchor, ended);
    current.size += ended.size;
    current.height = Math.max(current.height, ended.height + 1);
    if (parents.length + ended.height > MOST_DEPTH + 1) refuse(TOO_DEEP);
    if (current.size > LIMITS.requestBytes) refuse("With its aliases expanded, this is more than 20 MB.");
  }
}

/** The members of the list or mapping whose event is at `opening`. A mapping's member starts at its key. */
function membersOf(opening: number, events: readonly Event[], text: string): Map<string, Member> {
  const opens = (at: number) => events[at]?.type === MAPPING || events[at]?.type === SEQUENCE;
  const children: number[] = [];
  for (let at = opening + 1, depth = opens(opening) ? 1 : 0; depth > 0; at++) {
    if (events[at]?.type === POP) depth--;
    else if (depth === 1) children.push(at);
    if (opens(at)) depth++;
  }
  const members = new Map<string, Member>();
  for (const [index, at] of children.entries()) {
    const [event, offset] = [events[at], offsetOf(events[at])];
    if (events[opening]?.type === SEQUENCE) members.set(String(index), { at, offset });
    else if (index % 2 === 0 && event?.type === SCALAR)
      members.set(getScalarValue(text, event), { at: at + 1, offset });
  }
  return members;
}

/** Where an event starts in the text, or -1 for one that has no text, such as an empty value. */
function offsetOf(event: Event | undefined): number {
  if (event?.type === SCALAR) return event.valueStart;
  if (event?.type === ALIAS) return event.anchorStart;
  return event && "start" in event ? event.start : -1;
}
