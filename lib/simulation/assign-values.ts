import { stem } from "../base/english.ts";
import { type JsonNumber, numberIn } from "../base/json/numbers.ts";
import { squash, wordsOf } from "../base/text.ts";
import { innerKind, type Mention, type MentionKind, mentionsIn } from "./mentions.ts";
import { AFFINITIES, type Role, roleOf } from "./roles.ts";
import { type Parameter, typeOf } from "./schema.ts";
import { termsOf } from "./words.ts";

/** A mention with the stems that surround it, nearest first. */
export type ValueCandidate = Mention & { inner: MentionKind; before: string[]; after: string[] };

/** The score from which a value is worth an optional parameter. */
const MIN_OPTIONAL_SCORE = 3;
const MOST_CANDIDATES = 100;
const SUMS = stemsOf("amount price cost total budget fee");

/** Words that point at a parameter without naming it: "from Oslo" is an origin. */
const CUE_WORDS: [words: string, keys: string][] = [
  ["from replace change", "from source src origin start old departure"],
  ["to with into until", "to target destination dest end new arrival"],
  ["top first last most", "limit count max num size"],
  ["called named titled", "name title"],
  ["saying containing", "content text message body"],
  ["in near", "location city place region timezone zone tz"],
];

export function candidatesIn(request: string): ValueCandidate[] {
  return mentionsIn(request)
    .slice(0, MOST_CANDIDATES)
    .map((mention) => {
      const before = stemsOf(request.slice(Math.max(0, mention.start - 60), mention.start)).reverse();
      const after = stemsOf(request.slice(mention.end, mention.end + 40).split(/[,;.]|\band\b/)[0] ?? "");
      return { ...mention, inner: innerKind(mention), before: before.slice(0, 4), after: after.slice(0, 2) };
    });
}

/** Pairs parameters with values, the surest pair first, and takes those values out of the pool. */
export function assignValues(
  parameters: readonly Parameter[],
  pool: Set<ValueCandidate>,
): Map<string, ValueCandidate> {
  const pairs = parameters
    .flatMap((parameter) => {
      const score = scorerFor(parameter);
      return [...pool].map((candidate) => ({ parameter, candidate, score: score(candidate) }));
    })
    .filter(({ parameter, score }) => (parameter.required ? score > 0 : score >= MIN_OPTIONAL_SCORE))
    .map((pair) => ({ ...pair, score: pair.score + (pair.parameter.required ? 1 : 0) }))
    .sort((first, second) => second.score - first.score);
  const assigned = new Map<string, ValueCandidate>();
  for (const { parameter, candidate } of pairs) {
    if (!assigned.has(parameter.key) && pool.delete(candidate)) assigned.set(parameter.key, candidate);
  }
  return assigned;
}

function scorerFor(parameter: Parameter): (candidate: ValueCandidate) => number {
  const role = roleOf(parameter);
  const named = stemsOf(parameter.key);
  const described = termsOf(String(parameter.schema.description ?? "").slice(0, 120));
  const cues = CUE_WORDS.filter(([, keys]) => stemsOf(keys).some((key) => named.includes(key))).flatMap(
    ([words]) => stemsOf(words),
  );

  return (candidate) => {
    const { kind, before, after, value } = candidate;
    const affinity = affinityOf(role, candidate);
    if (affinity === 0 || (typeOf(parameter.schema) === "integer" && !Number.isInteger(Number(value))))
      return 0;
    // In 'label the email as "todo"', the quotation is what the email gets, and not which one it is.
    if (role === "id" && kind === "quoted" && before[0] === "as") return 0;
    const nearness = (terms: string[]) => {
      const distances = [before, after].map((side) => side.findIndex((term) => terms.includes(term)));
      return Math.max(0, ...distances.map((distance) => (distance < 0 ? 0 : 1 - distance * 0.15)));
    };
    const isSum = kind === "money" && named.some((term) => SUMS.includes(term));
    const cued = isSum || cues.includes(before[0] ?? "") ? 2 : 0;
    return affinity + Math.max(3 * nearness(named), cued) + 0.8 * nearness(described);
  };
}

function stemsOf(text: string): string[] {
  return wordsOf(text).map(stem);
}

function affinityOf(role: Role, { kind, inner, value }: ValueCandidate): number {
  if (role === "timezone" && kind === "name" && !zoneOf(value)) return /^(?:UTC|GMT)$/.test(value) ? 4 : 1;
  const affinities: Partial<Record<MentionKind, number>> = AFFINITIES[role];
  return Math.max(affinities[kind] ?? 0, affinities[inner] ?? 0);
}

/** A mention as the parameter wants it. */
export function valueFor(parameter: Parameter, { value }: Mention): string | JsonNumber {
  const role = roleOf(parameter);
  const digits = value.replaceAll(",", "");
  if (role === "number") return numberIn(digits) ?? Number(digits);
  return role === "timezone" ? (zoneOf(value) ?? value) : value;
}

function zoneOf(city: string): string | undefined {
  return Intl.supportedValuesOf("timeZone").find(
    (zone) => squash(zone.split("/").at(-1) ?? "") === squash(city),
  );
}
