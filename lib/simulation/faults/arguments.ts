import { stringifyExact } from "../../base/json/exact.ts";
import { pythonLiteral } from "../../base/json/python.ts";
import { isJsonObject, isSame, type JsonObject, parseJson } from "../../base/json/value.ts";
import type { Random } from "../../base/random.ts";
import { createValidator, type Tool, type Verdict } from "../../validator/index.ts";
import { choicesOf, type Parameter, parametersOf, typeOf } from "../schema.ts";

const OTHER_KEYS = new Map([
  ["path", "file"],
  ["query", "search_term"],
  ["url", "link"],
  ["content", "text"],
  ["command", "cmd"],
]);

/** Checks arguments against a tool's schema with the real validator, to confirm that a fault has its effect. */
export function checkerFor({ name, parameters }: Tool): (args: unknown) => Verdict {
  const validator = createValidator({ tools: [{ name, parameters }] });
  return (args) => validator.check({ name, arguments: args });
}

export function parseObject(text: string): JsonObject | undefined {
  const value = parseJson(text.trim() || "{}");
  return isJsonObject(value) ? value : undefined;
}

/** Arguments that break the schema in a way that no repair mends, if the schema can be broken at all. */
export function badArguments(tool: Tool, args: JsonObject, random: Random): string | undefined {
  const parameters = random.shuffled(parametersOf(tool.parameters));
  const variants = (given: boolean) =>
    parameters
      .filter(({ key }) => Object.hasOwn(args, key) === given)
      .flatMap((parameter) => random.shuffled(violations(parameter, args)));
  const check = checkerFor(tool);
  return [...variants(true), ...variants(false)]
    .map((variant) => stringifyExact(variant))
    .find((text) => {
      const verdict = check(text);
      return !verdict.ok && verdict.code === "invalid-arguments";
    });
}

function violations({ key, schema, required }: Parameter, args: JsonObject): JsonObject[] {
  const { [key]: value, ...others } = args;
  const wrong = [{ ...args, [key]: wrongValue(schema, value) }];
  if (!required || !Object.hasOwn(args, key)) return wrong;
  return [...wrong, others, { ...others, [OTHER_KEYS.get(key) ?? `${key}_value`]: value }];
}

function wrongValue(schema: JsonObject, value: unknown): unknown {
  if (choicesOf(schema).length > 0) return typeof value === "string" ? `${value}_default` : "default";
  const type = typeOf(schema);
  if (type === "string") return [value ?? "all"];
  return type === "boolean" ? "maybe" : type === "number" || type === "integer" ? "several" : "all";
}

/** The text up to somewhere in its second half, as when a model runs out of tokens. */
export function cutOff(args: JsonObject, random: Random): string {
  const characters = [...stringifyExact(args)];
  const half = Math.floor(characters.length / 2);
  return characters.slice(0, half + random.below(characters.length - half)).join("");
}

/** The same arguments with a slip in their syntax, which a repair reads back without loss. */
export function sloppyJson(args: JsonObject, random: Random): string | undefined {
  const json = stringifyExact(args);
  const check = checkerFor({ name: "any", parameters: {} });
  const slips = [
    ...random.shuffled([pythonLiteral(args, pythonString), `${json.slice(0, -1)},}`]),
    `\`\`\`json\n${json}\n\`\`\``,
  ];
  return slips.find((text) => {
    const verdict = check(text);
    return verdict.ok && verdict.repairs.length > 0 && isSame(verdict.call.arguments, args);
  });
}

/** Single quotes, as Python prints a string, unless the text has a quote of its own. */
function pythonString(text: string): string {
  const json = JSON.stringify(text);
  return /['"]/.test(text) ? json : `'${json.slice(1, -1)}'`;
}
