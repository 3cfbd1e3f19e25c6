import { conditionOf } from "../../validator/rules/forms.ts";
import { parameterText } from "../../validator/rules/syntax.ts";
import type { CelType, Observed, Parameter } from "./observe.ts";

/** Something that is true of some calls. */
export type Trait =
  | { kind: "repeat" }
  | { kind: "empty" }
  | ({ parameter: Parameter } & (
      | { kind: "missing" | "given" | "reference" }
      /** One of these values; for `choices`, any other. */
      | { kind: "values" | "choices"; values: (string | boolean)[] }
      | { kind: "type"; type: CelType }
      /** `safe` is the nearest number that is known to be allowed. */
      | { kind: "limit"; operator: ">" | ">=" | "<" | "<="; limit: number; safe: number }
    ));

/** One trait or two that nearly always go with a failure. */
export type Pattern = {
  traits: Trait[];
  /** The calls that have the traits, among those that were searched. */
  matched: Observed[];
};

export const hasFailed = ({ error }: Observed): boolean => error !== undefined;
export const hasWorked = ({ error }: Observed): boolean => error === undefined;

/** A model that repeats itself is no new evidence, so calls are counted by their conversations. */
export function countConversations(calls: readonly { conversation: unknown }[]): number {
  return new Set(calls.map(({ conversation }) => conversation)).size;
}

export function has(call: Observed, trait: Trait): boolean {
  if (trait.kind === "repeat") return call.isRepeat;
  if (trait.kind === "empty") return call.isEmpty;
  const passed = call.passed.get(trait.parameter);
  if (!passed) return trait.kind === "missing";
  switch (trait.kind) {
    case "missing":
      return false;
    case "given":
      return passed.type !== undefined;
    case "reference":
      return passed.isUnheard;
    case "type":
      return passed.type === trait.type;
    case "values":
      return passed.items.some((item) => trait.values.includes(item as string));
    case "choices":
      return passed.items.some((item) => !trait.values.includes(item as string));
    case "limit": {
      const { operator, limit } = trait;
      const isPast = (n: number) =>
        n === limit ? operator.endsWith("=") : n > limit === operator.startsWith(">");
      return passed.items.some((item) => typeof item === "number" && isPast(item));
    }
  }
}

/** The same test in CEL. It has an answer for any arguments, since a condition that has none counts as a match. */
export function conditionFor(trait: Trait): string {
  if (trait.kind === "repeat") return conditionOf({ kind: "no-repeat" });
  if (trait.kind === "empty") return "size(args) == 0";
  const { path } = trait.parameter;
  const read = parameterText(path);
  switch (trait.kind) {
    case "missing":
      return `!has(${read})`;
    case "given":
      return `has(${read})`;
    case "type":
      return `has(${read}) && type(${read}) == ${trait.type}`;
    case "limit":
      return `valuesOf(${read}).exists(n, type(n) == double && n ${trait.operator} ${trait.limit})`;
    case "reference":
      throw new Error("A reference is a setting of its tool, and has no condition");
    default: {
      const mode = trait.kind === "choices" ? "allowed" : "forbidden";
      return conditionOf({ kind: "values", parameter: path, mode, values: trait.values });
    }
  }
}
