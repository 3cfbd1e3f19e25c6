import { getOrCreate } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import { setOf, wordsOf } from "../../base/text.ts";
import { Shape } from "../arguments/shape.ts";
import type { Tool } from "../schema.ts";

/**
 * What a parameter holds, as far as its name and schema tell. An `unknown` one is a reference only when its value is
 * an address, a UUID or an IBAN, and a `described` one or a `record`, such as `order`, when its value looks like an id.
 * `named` is one that the user marked.
 */
export type Role =
  "id" | "sha" | "address" | "phone" | "named" | "described" | "record" | "query" | "unknown" | "none";

/** A place in a tool's arguments. `keys` lead to it, without the indexes of lists. */
export type ArgumentPlace = { keys: readonly string[]; schemas: readonly JsonObject[] };

const ID_WORDS = setOf("id uuid guid identifier arn sku iban cursor");
/** `id_type` and `id_column` are about ids, and hold none. */
const ABOUT_IDS = setOf(
  "type kind format name field column attribute property prefix suffix pattern length count",
);
/** These end an id's name only after one of `RECORDS`: `order_number` is one, and `dice_number` is not. */
const NUMBER_WORDS = setOf("number no num nr key ref reference code token");
const RECORDS = setOf(
  "account alert application booking card case channel claim confirmation continuation contract customer discussion employee finding flight incident invoice issue member membership mr next order page parent passport policy pr project pull receipt reference request reservation serial shipment sync ticket tracking transaction",
);
/** A model knows the ids of these without being told: `Europe/Paris`, `gpt-4o`. */
const COMMON_KNOWLEDGE = setOf(
  "charset coin color colour country currency cve cwe emoji encoding font icon lang language licence license locale model region timezone tz voice",
);
/** A caller makes these up, unless the tool is one that looks them up. */
const MADE_UP = setOf("correlation idempotency request trace span mutation step");
const FREE_TEXT = setOf(
  "body code command comment content data description explanation expression html input markdown message note pattern prompt question reason regex replace replacement script stdin str string subject summary text thought title",
);
const QUERIES = setOf("query q filter search term keyword");
const CREATING = setOf("add create define insert make new put register save upsert write");
const RELATIONS = setOf("after before existing original parent related source template");
const PREPOSITIONS = setOf("to for from in into on with by");

const ID_DESCRIPTION = /^(?:[\w'’-]+ ){0,4}(?:id|identifier|uuid|cursor|element reference)\b/i;
/** "The customer's email address", but not "Name or email address". */
const ADDRESS_DESCRIPTION = /^(?:(?!or )[\w'’-]+ ){0,4}e-?mail address(?:es)?\b(?!,? or\b)/i;
/** The description leaves the id to the caller. */
const CHOSEN =
  /\b(?:(?:is|be) created if|if (?:it|one|none) (?:does not|doesn't) exist[^.]{0,30}creat|new or existing|of your (?:own )?choi|you choose|any (?:unique|string)|arbitrary|make up|generate (?:a|one)\b)/i;

const nouns = new RecentCache<readonly string[]>(2_000);
const LONGEST_KEPT = 100;

/** A name's words, each in the singular: `userIDs` gives `user` and `id`. */
export function nounsOf(name: string): readonly string[] {
  return name.length > LONGEST_KEPT ? singularWordsOf(name) : getOrCreate(nouns, name, singularWordsOf);
}

function singularWordsOf(name: string): string[] {
  return wordsOf(name.replace(/IDs(?![a-z])/g, "Ids")).map((word) =>
    word.replace(/ies$/, "y").replace(/(?<=ss)es$|(?<=..)(?<![sua])s$/, ""),
  );
}

/** The user's word on a place: by its dotted path, its own name or that of a parameter around it. */
export function overrideAt({ references = {} }: Tool, keys: readonly string[]): boolean | undefined {
  const names = [
    keys.join("."),
    ...keys.slice(-1),
    ...keys.map((_, end) => keys.slice(0, end).join(".")).reverse(),
  ];
  const found = names.find((name) => Object.hasOwn(references, name));
  return found === undefined ? undefined : references[found];
}

export function roleOf(tool: Tool, place: ArgumentPlace): Role {
  const override = overrideAt(tool, place.keys);
  if (override === false) return "none";
  const inferred = inferredRole(tool, place);
  return override && inferred !== "id" && inferred !== "address" && inferred !== "phone" ? "named" : inferred;
}

export function inferredRole(tool: Tool, { keys, schemas }: ArgumentPlace): Role {
  const words = nounsOf(keys.at(-1) ?? "");
  const [last = "", before = ""] = words.toReversed();
  const formats = schemas.map(({ format }) => String(format ?? ""));
  const isDescribedAs = (pattern: RegExp) =>
    schemas.some(({ description = "" }) => pattern.test(String(description)));
  // A tool for thinking aloud acts on nothing.
  if (/think(?:ing)?$/i.test(tool.name) || formats.some((format) => /^(?:date|time|duration)/.test(format)))
    return "none";
  if (formats.some((format) => format.endsWith("email")) || last === "email") return "address";
  if (last === "address" && /^e?mail$/.test(before)) return "address";
  if (/^(?:phone|mobile|telephone|tel)$/.test(NUMBER_WORDS.has(last) ? before : last)) return "phone";
  if (last === "sha" || (last === "hash" && before === "commit")) return "sha";

  const at = words.findLastIndex((word) => ID_WORDS.has(word));
  const isId =
    (at >= 0 && !ABOUT_IDS.has(last)) ||
    formats.includes("uuid") ||
    (last.endsWith("id") && RECORDS.has(last.slice(0, -2))) ||
    last === "userid" ||
    (NUMBER_WORDS.has(last) && RECORDS.has(before) && !(before === "page" && last !== "token"));
  const owner = at > 0 ? words[at - 1] : at === 0 ? nounsOf(keys.at(-2) ?? "").at(-1) : before;
  if (words.includes("idempotency") || (isId && (isDescribedAs(CHOSEN) || !isExisting(tool, words, owner))))
    return "none";
  if (isId) return "id";
  if (QUERIES.has(last)) return "query";
  if (FREE_TEXT.has(last)) return "none";
  if (isDescribedAs(ADDRESS_DESCRIPTION)) return "address";
  if (isDescribedAs(ID_DESCRIPTION)) return isDescribedAs(CHOSEN) ? "none" : "described";
  return RECORDS.has(last) && isExisting(tool, words, last) ? "record" : "unknown";
}

/** Whether an id names something that must exist already. `owner` is what it is the id of, if its name says so. */
function isExisting(tool: Tool, words: readonly string[], owner: string | undefined): boolean {
  if (words.some((word) => RELATIONS.has(word))) return true;
  if (words[0] === "new" && words.length === 2) return false;
  if (owner && COMMON_KNOWLEDGE.has(owner)) return false;
  const name = ownWordsOf(tool);
  if (owner && MADE_UP.has(owner) && !name.includes(owner)) return false;
  // A system numbers its own records, so `issue_number` is never that of a new issue.
  if (!isCreating(tool) || NUMBER_WORDS.has(words.at(-1) ?? "")) return true;
  // `create_user` makes a user, and `add_user_to_team` does not.
  const made = name.some((word) => PREPOSITIONS.has(word))
    ? undefined
    : name.findLast((word) => !CREATING.has(word));
  return made === undefined || (owner ?? made) !== made;
}

export function isCreating(tool: Tool): boolean {
  const name = ownWordsOf(tool);
  return name.slice(0, 2).some((word) => CREATING.has(word)) || CREATING.has(name.at(-1) ?? "");
}

/** The words of a tool's name, after any namespace that has more than a verb behind it. */
function ownWordsOf({ name }: Tool): readonly string[] {
  const own = nounsOf(name.split(/__|[./:]/).at(-1) ?? "");
  return own.length > 1 ? own : nounsOf(name).slice(-2);
}

const MOST_LEVELS = 4;

/** Each place in a tool's schema that takes a string or a number of the caller's choice, nested ones too. */
export function placesOf({ parameters }: Tool): ArgumentPlace[] {
  function visit(shape: Shape, keys: string[]): ArgumentPlace[] {
    const items = shape.item();
    const schemas = [...shape.schemas, ...items.schemas];
    const inner = items.declared.size > 0 ? items : shape;
    if (inner.declared.size > 0 || keys.length === 0) {
      const children = keys.length < MOST_LEVELS ? [...inner.declared.keys()] : [];
      return children.flatMap((key) => visit(inner.child(key), [...keys, key]));
    }
    const isFixed = schemas.some(
      (schema) => schema.type === "boolean" || "enum" in schema || "const" in schema,
    );
    return isFixed ? [] : [{ keys, schemas }];
  }
  return visit(Shape.of(parameters), []);
}
