import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { stringifyExact } from "../../base/json/exact.ts";
import { type JsonObject, pointerKeys } from "../../base/json/value.ts";
import type { Random } from "../../base/random.ts";
import { wordsOf } from "../../base/text.ts";
import { createValidator, type Tool } from "../../validator/index.ts";
import { createReferenceFinder, type Reference } from "../../validator/values/references.ts";
import { ADDRESSES } from "../../validator/values/tokens.ts";
import { addressFor, withValue } from "../argument-values.ts";
import { idsIn } from "../mentions.ts";
import { isReadOnly } from "./wrong-tool.ts";

const MOST_TRIED = 5;

/**
 * The arguments with one reference made up, if they hold any. The real validator confirms that the new value fits
 * the schema and appears nowhere in the conversation.
 */
export function inventedValue(
  tool: Tool,
  args: JsonObject,
  { prompt, preferred }: { prompt: LanguageModelV3Prompt; preferred?: string },
  random: Random,
): string | undefined {
  const { name, parameters, references } = tool;
  const validator = createValidator({ tools: [{ name, parameters, references }] });
  const found = createReferenceFinder(tool)(args).slice(0, MOST_TRIED);
  for (const reference of preferred ? found : random.shuffled(found)) {
    const inventions = [
      ...placeholdersFor(reference, random),
      ...examplesIn(reference),
      ...nearMisses(reference.value, random),
    ];
    // A near miss may name a real record, so it is the last choice for a tool that could change one.
    const ordered = isReadOnly(tool) ? random.shuffled(inventions) : inventions;
    for (const invention of preferred ? [preferred, ...ordered] : ordered) {
      if (invention === reference.value) continue;
      const place = { keys: pointerKeys(reference.path), value: reference.value };
      const text = stringifyExact(withValue(args, place, invention));
      const verdict = validator.check({ name, arguments: text }, { messages: prompt });
      if (
        !verdict.ok &&
        verdict.gate === "values" &&
        verdict.issues.some(({ path }) => path === reference.path)
      )
        return text;
    }
  }
  return undefined;
}

function placeholdersFor({ kind, parameter, value }: Reference, random: Random): string[] {
  if (kind === "address") return [addressFor(value.split(/[@._+-]/)[0] ?? ""), "user@example.com"];
  // 555-0100 to 555-0199 are reserved for fiction.
  if (kind === "phone") return ["+12025550123"];
  const noun = wordsOf(parameter).join("_");
  return random.shuffled([`last_${noun}`, `<${noun}>`]);
}

/** The values that the parameter's description gives as examples. */
function examplesIn({ kind, description = "" }: Reference): string[] {
  return kind === "address"
    ? (description.match(ADDRESSES) ?? [])
    : [...idsIn(description).map(({ value }) => value), ...(description.match(/(?<![\w-])\d{3,}\b/g) ?? [])];
}

/** The value with another last digit. An address is left alone, since the other one may be somebody's. */
function nearMisses(value: string, random: Random): string[] {
  const at = value.search(/\d\D*$/);
  if (at < 0 || value.includes("@")) return [];
  const digits = random.shuffled([..."123456789"].filter((digit) => digit !== value[at]));
  return digits.slice(0, 2).map((digit) => value.slice(0, at) + digit + value.slice(at + 1));
}
