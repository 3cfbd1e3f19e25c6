import { forEachSubschema } from "../base/json/subschemas.ts";
import { type JsonObject, objectOr } from "../base/json/value.ts";
import { Shape } from "../validator/arguments/shape.ts";
import type { Tool } from "../validator/schema.ts";
import { placesOf } from "../validator/values/parameters.ts";

// Keeps a tool's `references` in step with its parameters.

type References = NonNullable<Tool["references"]>;

/** The shape that has a place's members: its own, or for a list that of its items. */
function membersOf(shape: Shape): Shape {
  return shape.item().declared.size > 0 ? shape.item() : shape;
}

/** Whether a schema declares what an entry names: a dotted path, or a name at any depth. */
function declares(parameters: JsonObject | undefined, entry: string): boolean {
  let isNamed = false;
  forEachSubschema(parameters, ({ properties }) => {
    isNamed ||= Object.hasOwn(objectOr(properties), entry);
  });
  return isNamed || hasPath(Shape.of(parameters), entry);
}

/** A parameter's own name may hold a dot, so the path is not simply split. */
function hasPath(shape: Shape, path: string): boolean {
  const members = membersOf(shape);
  return [...members.declared.keys()].some(
    (key) =>
      key === path || (path.startsWith(`${key}.`) && hasPath(members.child(key), path.slice(key.length + 1))),
  );
}

/**
 * The entries that name no parameter. A tool that lists no parameters has none, since behind the proxy its entries
 * apply to the agent's own schema.
 */
export function strayReferences({ parameters, references = {} }: Tool): string[] {
  if (Object.keys(references).length === 0 || Shape.of(parameters).declared.size === 0) return [];
  return Object.keys(references).filter((entry) => !declares(parameters, entry));
}

/** A tool's entries, without those whose parameter has been removed since it was `saved`. */
export function withoutRemoved({ parameters, references = {} }: Tool, saved: Tool | undefined): References {
  const wasStray = (entry: string): boolean =>
    Object.hasOwn(saved?.references ?? {}, entry) && !declares(saved?.parameters, entry);
  return Object.fromEntries(
    Object.entries(references).filter(([entry]) => declares(parameters, entry) || wasStray(entry)),
  );
}

/** A tool's entries under a new schema, in which each follows its parameter if that has been renamed. */
export function followRenames(tool: Tool, parameters: JsonObject | undefined): References {
  const entries = Object.entries(tool.references ?? {});
  const places = entries.length > 0 ? placesOf(tool).map(({ keys }) => keys) : [];
  const [before, after] = [Shape.of(tool.parameters), Shape.of(parameters)];
  const followed = entries.map(([entry, counts]) => {
    const paths = [entry.split("."), ...places.filter((keys) => keys.at(-1) === entry)];
    const moved = paths.flatMap((keys) => {
      const now = renamed(keys, before, after);
      // An entry by name alone still holds when only a parameter around it is renamed.
      const isMoved = now.join(".") !== keys.join(".") && now.at(-1) !== entry;
      return isMoved ? [[now.join("."), counts] as const] : [];
    });
    return {
      moved,
      kept: moved.length === 0 || declares(parameters, entry) ? [[entry, counts] as const] : [],
    };
  });
  return Object.fromEntries([
    ...followed.flatMap(({ kept }) => kept),
    ...followed.flatMap(({ moved }) => moved),
  ]);
}

/** A name counts as renamed when a new one stands in its place, and all its siblings are as they were. */
function renamed([key, ...rest]: readonly string[], before: Shape, after: Shape): string[] {
  if (key === undefined) return [];
  const [was, now] = [membersOf(before), membersOf(after)];
  const [old, names] = [[...was.declared.keys()], [...now.declared.keys()]];
  const isRenamed =
    old.length === names.length && old.every((name, at) => name === key || name === names[at]);
  const name = (isRenamed && names[old.indexOf(key)]) || key;
  if (!was.declared.has(key) || !now.declared.has(name)) return [key, ...rest];
  return [name, ...renamed(rest, was.child(key), now.child(name))];
}
