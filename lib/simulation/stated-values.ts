import { stem } from "../base/english.ts";
import { parseExact } from "../base/json/exact.ts";
import { readLoose } from "../base/json/loose.ts";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import { wordsOf } from "../base/text.ts";
import { choicesOf, type Parameter } from "./schema.ts";
import { isStopWord, termsOf } from "./words.ts";

/** Arguments that a request spells out, as a JSON object or as `key=value`. They are sent as written. */
export function spelledOut(request: string): JsonObject {
  const brace = request.indexOf("{");
  const literal = brace < 0 ? undefined : readLoose(request, brace);
  if (literal?.ok && isJsonObject(literal.value)) return literal.value;
  const pairs = request.matchAll(
    /(?<![^\s(,])([A-Za-z_]\w*) ?= ?(?:"([^"]*)"|'([^']*)'|([^\s,;)]*[^\s,;).?]))/g,
  );
  return Object.fromEntries(
    [...pairs].map(([, key, double, single, bare]) => [key, double ?? single ?? scalar(bare ?? "")]),
  );
}

function scalar(text: string): unknown {
  return /^(?:true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d+)?)$/.test(text) ? parseExact(text) : text;
}

/** The choices of an enum that a request names, the longest first. */
export function choicesNamed({ schema }: Parameter, request: string): unknown[] {
  const phrase = (text: string) => ` ${wordsOf(text).map(stem).join(" ")} `;
  const said = phrase(request);
  return choicesOf(schema)
    .filter((choice) => typeof choice === "string" || typeof choice === "number")
    .filter(
      (choice) =>
        /[\p{L}\d]/u.test(`${choice}`) && !isStopWord(`${choice}`) && said.includes(phrase(`${choice}`)),
    )
    .sort((first, second) => `${second}`.length - `${first}`.length);
}

/** A flag is on when the request has the words of its name, unless it says no to them. */
export function flagNamed({ key }: Parameter, request: string): boolean | undefined {
  const terms = termsOf(key).filter((term) => !/^(?:includ|enabl|show)$/.test(term));
  const said = wordsOf(request).map((word) => stem(word.replace(/(?<=....)ly$/, "")));
  if (terms.length === 0 || !terms.every((term) => said.includes(term))) return undefined;
  const at = said.indexOf(terms[0] ?? "");
  return !said.slice(Math.max(0, at - 3), at).some((word) => /^(?:no|not|non|t|without|exclud)$/.test(word));
}

const TRAILER = /\b(?:for )?(?:today|tomorrow|tonight|(?:right )?now|please)\b|[.?!]+\s*$/gi;
const TOWN = /\b(?:in|for|near) ([\p{L}-]+(?: [\p{L}-]+){0,2})$/u;
const DIRECTORY = /\b(?:in|under|inside|list) (?!(?:files|folders|director\w+|everything)$)([a-z][\w-]*)$/i;

/** The bare words at the end that can only say where: "list the files in src", "the weather in new york today". */
export function placeNamed(request: string, kind: "town" | "directory"): string | undefined {
  const place = (kind === "town" ? TOWN : DIRECTORY).exec(request.replace(TRAILER, "").trim())?.[1];
  return place?.split(" ").some(isStopWord) ? undefined : place;
}
