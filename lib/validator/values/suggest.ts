import { distance } from "fastest-levenshtein";
import { squash } from "../../base/text.ts";
import type { Suggestion } from "../schema.ts";
import { excerptAt } from "./known.ts";
import { nounsOf } from "./parameters.ts";
import type { Reference } from "./references.ts";
import { ADDRESSES, isAddress, isDate } from "./tokens.ts";

/** Text in which known values stand. `where` completes "Seen in …", and `echoes` is text whose values do not count. */
export type Source = { text: string; where: string; echoes?: string };

type Invented = Pick<Reference, "value" | "kind" | "parameter">;
type Candidate = { value: string; source: Source; at: number; isSameField: boolean };
type Likeness = { score: number; reason: string };

/** A known id was labelled as the parameter is named (`"order_id": …`): as one of several, or as the only one. */
export const FIELD_MATCHES = ["same", "only"] as const;
type FieldMatch = (typeof FIELD_MATCHES)[number];

/** A known value apart from its conversation, with all that its score and the feedback depend on. */
type Weighed = { value: string; excerpt: string; where: string; field?: FieldMatch };

const SEEN_IN = "seen in ";
const MARGIN = 60;
const LONGEST_COMPARED = 256;

const CANDIDATES: Record<Reference["kind"], RegExp> = {
  address: ADDRESSES,
  phone: /(?<![\w+-])\+?\(?\d[\d ().-]{5,18}\d(?![\w-])/g,
  id: /(?<![\w@.-]|\d:)#?[a-z\d][\w-]{1,127}(?![\w@-]|\.\w{1,63}@|[.:]\d)/gi,
  // What stands between quotes, commas, colons and line ends: a field's value, or an item of a list.
  name: /(?<=^|["'`,:;[\]{}()\n])[ \t*-]{0,20}([^"'`,:;[\]{}()\n]{1,120})(?=$|["'`,:;[\]{}()\n])/g,
};

/** The words at the end of a text, and any colon after them. It tries each run of words once. */
const LABEL = /(?<![\w ])[\d_ ]*([a-z][\w ]*)\\?["']?\s?([:=]?)\s?\[?\\?["']?$/i;

/** Mailboxes that any firm has. Sharing one says nothing. */
const ROLE_MAILBOX =
  /^(?:admin|billing|contact|hello|help|hr|info|mail|no-?reply|office|sales|support|team|user)$/;

/** The known values that an invented one may stand for, best first. Later sources win ties. */
export function rankValues(invented: Invented, sources: readonly Source[], limit: number): Suggestion[] {
  const candidates = candidatesIn(sources, invented);
  // In "orders ORD-12 and ORD-34" only the first has a label, but the second is one too.
  const shapeOf = ({ value }: Candidate) => value.replace(/\d/g, "0");
  const shapes = new Set(candidates.filter(({ isSameField }) => isSameField).map(shapeOf));
  const field: FieldMatch =
    candidates.filter((each) => shapes.has(shapeOf(each))).length === 1 ? "only" : "same";
  const scored = candidates.map((each) => ({
    ...each,
    ...likenessOf(invented, each.value, each.isSameField ? field : undefined),
  }));
  return bestOf(scored, limit).map(({ value, source, at, score, reasons }) => ({
    name: value,
    score,
    description: excerptAt(source.text, at, value.length, MARGIN),
    reasons: [SEEN_IN + source.where, ...reasons],
  }));
}

/** Scores again the values that `rankValues` found, without their conversation. */
export function rankWeighed(invented: Invented, known: readonly Weighed[], limit: number): Suggestion[] {
  const scored = known.map((each) => ({ ...each, ...likenessOf(invented, each.value, each.field) }));
  return bestOf(scored, limit).map(({ value, excerpt, where, score, reasons }) => ({
    name: value,
    score,
    description: excerpt,
    reasons: [SEEN_IN + where, ...reasons],
  }));
}

/** What `rankWeighed` needs of a value that `rankValues` gave for this parameter. */
export function weighedFrom({ name, description = name, reasons }: Suggestion, parameter: string): Weighed {
  return {
    value: name,
    excerpt: description,
    where: reasons[0]?.slice(SEEN_IN.length) ?? "",
    field: FIELD_MATCHES.find((field) => reasons[1] === fieldReason(field, parameter)),
  };
}

function bestOf<Item extends { score: number }>(scored: readonly Item[], limit: number): Item[] {
  return scored
    .filter(({ score }) => score > 0)
    .sort((first, second) => second.score - first.score)
    .slice(0, limit);
}

function fieldReason(field: FieldMatch, parameter: string): string {
  return `${field === "only" ? "the only" : "a"} known ${parameter}`;
}

function likenessOf({ value, kind, parameter }: Invented, known: string, field: FieldMatch | undefined) {
  const compare = kind === "address" ? addressLikeness : kind === "name" ? nameLikeness : idLikeness;
  const { score, reason } = compare(value.slice(0, LONGEST_COMPARED).toLowerCase(), known.toLowerCase());
  const reasons = reason ? [reason] : [];
  if (kind !== "id") return { score, reasons };
  // A short number on its own is as likely an amount as an id.
  if (!field) return { score: score * (/^\d{1,4}$/.test(known) ? 0.45 : 0.9), reasons };
  return {
    score: Math.max(0.15 + 0.85 * score, field === "only" ? 0.6 : 0),
    reasons: [fieldReason(field, parameter), ...reasons],
  };
}

function candidatesIn(sources: readonly Source[], { kind, parameter }: Invented): Candidate[] {
  const fields = nounsOf(parameter);
  // Few tokens have one of the parameter's last two words before them, and only those need a closer look.
  const mayLabel = new RegExp(
    fields
      .slice(-2)
      .map((word) => word.replace(/y$/, ""))
      .join("|"),
    "i",
  );
  const found = new Map<string, Candidate>();
  for (const source of sources.toReversed()) {
    // An escape ends in a letter, which would join the token after it.
    const text = source.text.replace(/\\[nrt]/g, "\n\n");
    for (const match of text.matchAll(CANDIDATES[kind])) {
      const value = (match[1] ?? match[0]).trim();
      const key = value.toLowerCase();
      if (value === "" || isDate(value) || !isAddress(value) || source.echoes?.includes(key)) continue;
      const at = match.index + match[0].indexOf(value);
      const before = text.slice(Math.max(0, at - 40), at);
      const isSameField = kind === "id" && mayLabel.test(before) && isValueOf(fields, before, value);
      if (kind === "id" && !isSameField && !/\d|^[A-Z]{5,}$/.test(value)) continue;
      const earlier = found.get(key);
      if (!earlier || (isSameField && !earlier.isSameField))
        found.set(key, { value, source, at, isSameField });
    }
  }
  return [...found.values()];
}

/** Whether the text before a token labels it as such a parameter: `"order_id": "`, or "order #" before a number. */
function isValueOf(fields: readonly string[], before: string, value: string): boolean {
  const label = LABEL.exec(before);
  if (!label || (!label[2] && !/\d/.test(value)) || /^(?:null|none|true|false)$/i.test(value)) return false;
  const words = nounsOf(label[1] as string);
  const endsWith = (wanted: readonly string[]) =>
    wanted.length > 0 && words.slice(-wanted.length).join() === wanted.join();
  return endsWith(fields) || (/\d/.test(value) && endsWith(fields.slice(0, -1)));
}

function similarity(first: string, second: string): number {
  return 1 - distance(first, second) / Math.max(first.length, second.length, 1);
}

/** What all ids of a kind share, such as `ORD-00`, is left out of the comparison. */
function idLikeness(wanted: string, known: string): Likeness {
  const numberIn = (id: string) => /^\D*0*(\d+)$/.exec(id)?.[1];
  const [one, other] = [numberIn(wanted), numberIn(known)];
  if (one && one === other && one.length > 2) return { score: 0.9, reason: "the same number" };
  const score = one && other ? similarity(one, other) : similarity(squash(wanted), squash(known));
  const edits = distance(wanted, known);
  return { score, reason: edits <= 2 ? `${edits === 1 ? "one character" : "two characters"} apart` : "" };
}

/** It is the mailbox that tells people apart: a whole firm shares a domain. */
function addressLikeness(wanted: string, known: string): Likeness {
  const [[box = "", domain = ""], [knownBox = "", knownDomain = ""]] = [wanted.split("@"), known.split("@")];
  const bonus = domain === knownDomain ? 0.08 : 0;
  if (ROLE_MAILBOX.test(box) && !bonus)
    return { score: box === knownBox ? similarity(domain, knownDomain) ** 2 : 0, reason: "" };
  if (squash(box) === squash(knownBox)) return { score: 0.9 + bonus, reason: "the same mailbox" };
  const [names = [], knownNames = []] = [box, knownBox].map((each) => each.match(/[a-z]{2,}/g) ?? []);
  const covers = (all: string[], some: string[]) =>
    some.length > 0 && some.every((name) => all.includes(name));
  if (covers(knownNames, names) || covers(names, knownNames))
    return { score: 0.8 + bonus, reason: "the same name" };
  // `nmoreau` for `nadia.moreau`, or the reverse.
  const isInitialled = (short: string, [first = "", ...rest]: string[]) =>
    rest.length > 0 && squash(short) === first[0] + rest.join("");
  if (isInitialled(box, knownNames) || isInitialled(knownBox, names))
    return { score: 0.7 + bonus, reason: "the same initial and surname" };
  const score = similarity(box, knownBox);
  return { score: score ** 2, reason: score > 0.7 ? "a similar spelling" : "" };
}

function nameLikeness(wanted: string, known: string): Likeness {
  const [words, knownWords] = [nounsOf(wanted), nounsOf(known)];
  const shared = words.filter((word) => knownWords.includes(word)).length;
  const byWords = (1.8 * shared) / (words.length + knownWords.length || 1);
  const bySpelling = similarity(squash(wanted), squash(known)) ** 2;
  if (bySpelling > byWords)
    return { score: bySpelling, reason: bySpelling > 0.5 ? "a similar spelling" : "" };
  return { score: byWords, reason: "words in common" };
}
