import { readLoose } from "../../validator/json/loose.ts";
import { isJsonObject, type JsonObject } from "../../validator/json/value.ts";
import type { Tool } from "../../validator/schema.ts";
import { squash, wordsOf } from "../../validator/text.ts";
import { choicesOf, type Parameter } from "./schema.ts";
import { actionOfTerm, isStopWord, stem, termsOf } from "./words.ts";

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
  return /^(?:true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d+)?)$/.test(text) ? JSON.parse(text) : text;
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

const WHERE =
  /\s+(?:(?:in|on|across) (?:the|this|my|our|all) (?:\w+ )?(?:project|code|codebase|files|repo|web)|online|please)$/i;

/** What announces a text without being part of it: "… with the text hello". */
const INTRODUCTION = /^.{0,200}?\b(?:with (?:the )?(?:text|contents?)|saying):? (?=\S)/i;

/** What is left at the end of a request once a parameter has taken the value that followed. */
const DANGLING = /^(?:a|and|as|at|for|from|in|into|of|the|to|with)$/i;

/** What a request is about, without the words that only chose the tool: "search the web for X" is about X. */
export function subjectOf(request: string, tool: Tool): string {
  const own = new Set(termsOf(`${tool.name} ${tool.description ?? ""} project`));
  const words = request
    .trim()
    .replace(/(?:[.?]|(?<!\d)!)+$/, "")
    .replace(WHERE, "")
    .replace(INTRODUCTION, "")
    .split(/\s+/);
  const isFraming = (word: string) => termsOf(word).every((term) => own.has(term) || actionOfTerm(term));
  let start = 0;
  for (const word of words) {
    if (!/^[\p{L}'’]+[:,]?$/u.test(word) || !isFraming(word)) break;
    start++;
    if (/^(?:for|about|that|containing)$|:$/i.test(word) && start > 1) break;
  }
  return words.slice(start, words.findLastIndex((word) => !DANGLING.test(word)) + 1).join(" ");
}

/** The word that follows a parameter's own name: "owner acme". */
export function wordAfterName({ key }: Parameter, request: string): string | undefined {
  const words = request.split(/\s+/).map((word) => word.replace(/[,:;.?!]+$/, ""));
  const at = words.findIndex((word) => squash(word) === squash(key));
  const next = at < 0 ? undefined : words[at + 1];
  return next && !isStopWord(next) ? next : undefined;
}

/** A bare word that can only be a directory: "list the files in src". */
export function placeNamed(request: string): string | undefined {
  const word = /\b(?:in|under|inside|list) ([a-z][\w-]*)[.?!]*$/i.exec(request.trim())?.[1];
  return word && !isStopWord(word) && !/^(?:files|folders|directory|directories|everything)$/i.test(word)
    ? word
    : undefined;
}
