import { countEach } from "../../base/collections.ts";
import { objectOr } from "../../base/json/value.ts";
import { capitalize, wordsOf } from "../../base/text.ts";
import type { Tool } from "../../validator/schema.ts";
import { interchangeable, isVerb } from "./synonyms.ts";
import { typosOf, withNamespace, withTemplateToken, withWordExchanged } from "./wrong-names.ts";

/** Every wrong name that one kind of fault can make from a tool's name. */
export type Damage = (tool: Tool) => string[];

/** By kind of fault, as the field set names them. */
export function damagesFor(tools: readonly Tool[]): Record<string, Damage> {
  const prefixes = sharedPrefixes(tools);
  return {
    typo: ({ name }) => typosOf(name),
    case: ({ name }) => [
      name.toUpperCase(),
      name.toLowerCase(),
      capitalize(name),
      name.replace(/\p{L}+/gu, capitalize),
    ],
    separator: ({ name }) => rejoined(wordsOf(name)),
    "namespace-added": ({ name }) => withNamespace(name),
    "namespace-dropped": ({ name }) => withoutNamespace(name, prefixes),
    duplicated: ({ name }) => [name + name, name + name + name, `${name}_${name}`, `${name}.${name}`],
    "template-token": ({ name }) => withTemplateToken(name),
    "args-in-name": withArguments,
    synonym: ({ name }) => withWordExchanged(name, interchangeable),
  };
}

function rejoined([first = "", ...rest]: string[]): string[] {
  if (rest.length === 0) return [];
  const joined = ["_", "-", ".", " ", ""].map((separator) => [first, ...rest].join(separator));
  return [...joined, first + rest.map(capitalize).join("")];
}

const PREFIX = /^\p{L}+[_-](?=\p{L})/u;

/** First words that act as a namespace, such as `git_` or `browser_`. */
function sharedPrefixes(tools: readonly Tool[]): Set<string> {
  const prefixes = tools.flatMap(({ name }) => PREFIX.exec(name)?.[0] ?? []);
  const counts = countEach(prefixes.filter((prefix) => !wordsOf(prefix).some(isVerb)));
  return new Set([...counts].flatMap(([prefix, count]) => (count >= 3 ? prefix : [])));
}

function withoutNamespace(name: string, prefixes: ReadonlySet<string>): string[] {
  const ends = [...name.matchAll(/(?:__|[./:])(?=\p{L})/gu)].map(({ 0: mark, index }) => index + mark.length);
  const prefix = PREFIX.exec(name)?.[0] ?? "";
  return (ends.length === 0 && prefixes.has(prefix) ? [prefix.length] : ends).map((end) => name.slice(end));
}

function withArguments({ name, parameters }: Tool): string[] {
  const keys = Object.keys(objectOr(parameters?.properties)).slice(0, 2);
  const written = keys.flatMap((key) => [`(${key}="value")`, `{"${key}": "value"}`, ` ${key}=value`]);
  return ["()", "{}", ...written].map((text) => name + text);
}
