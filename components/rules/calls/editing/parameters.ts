import { canonicalJson, listOr } from "@/lib/base/json/value.ts";
import { Shape } from "@/lib/validator/arguments/shape.ts";
import type { Tool } from "@/lib/validator/schema.ts";

/** A place in the arguments of a rule's tools. A list stands for its items, as it does in a rule. */
export type Parameter = {
  path: string[];
  /** JSON Schema's names, without `null`. It is empty where the schema does not say. */
  types: string[];
  choices: unknown[];
  description?: string;
};

const MOST_DEPTH = 4;
const MOST_PARAMETERS = 300;

function throughLists(shape: Shape, depth = 0): Shape {
  const isList = shape.declared.size === 0 && shape.item().schemas.length > 0;
  return isList && depth < MOST_DEPTH ? throughLists(shape.item(), depth + 1) : shape;
}

/** The parameters that any of the tools has, the outermost first. */
export function parametersOf(tools: readonly Tool[]): Parameter[] {
  const found = new Map<string, Parameter>();
  const waiting = tools.map(({ parameters }) => ({ shape: Shape.of(parameters), path: [] as string[] }));
  for (const { shape, path: parent } of waiting) {
    for (const key of shape.declared.keys()) {
      if (found.size === MOST_PARAMETERS) return [...found.values()];
      const path = [...parent, key];
      const inner = throughLists(shape.child(key));
      const known = found.get(canonicalJson(path));
      const choices = inner.schemas.flatMap((schema) => listOr(schema.enum));
      const types = [
        ...inner.schemas.flatMap(({ type }) => type ?? []),
        ...choices.map((each) => typeof each),
      ];
      const description = shape.child(key).schemas.find((schema) => schema.description)?.description;
      found.set(canonicalJson(path), {
        path,
        types: [...new Set([...(known?.types ?? []), ...types.map(String)])].filter(
          (type) => type !== "null",
        ),
        choices: [...new Set([...(known?.choices ?? []), ...choices])].filter((each) => each !== null),
        description: known?.description ?? (typeof description === "string" ? description : undefined),
      });
      if (path.length < MOST_DEPTH) waiting.push({ shape: inner, path });
    }
  }
  return [...found.values()];
}

/** Whether a tool's arguments can hold this path, as they can any under an object of free keys. */
export function mayHave({ parameters }: Tool, path: readonly string[]): boolean {
  let shape = Shape.of(parameters);
  for (const key of path) {
    if (!shape.declared.has(key)) return shape.isOpen || shape.invitesOthers;
    shape = throughLists(shape.child(key));
  }
  return true;
}
