import { stem } from "../base/english.ts";
import { parseExact } from "../base/json/exact.ts";
import { readLoose } from "../base/json/loose.ts";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import { squash, wordsOf } from "../base/text.ts";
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

/** The word beside a parameter's own name: "owner acme", or "the billing service". */
export function wordBesideName({ key }: Parameter, request: string): string | undefined {
  const words = request.split(/\s+/).map((word) => word.replace(/[,:;.?!]+$/, ""));
  const at = words.findIndex((word) => squash(word) === squash(key));
  if (at < 0) return undefined;
  const beside = [words[at + 1], words[at - 2] === "the" ? words[at - 1] : undefined];
  return beside.find((word) => word && !isStopWord(word));
}

/** A bare word that can only be a directory: "list the files in src". */
export function placeNamed(request: string): string | undefined {
  const word = /\b(?:in|under|inside|list) ([a-z][\w-]*)[.?!]*$/i.exec(request.trim())?.[1];
  return word && !isStopWord(word) && !/^(?:files|folders|directory|directories|everything)$/i.test(word)
    ? word
    : undefined;
}
