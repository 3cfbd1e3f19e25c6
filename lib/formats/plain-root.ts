import { stringifyExact } from "../base/json/exact.ts";
import { forEachSubschema, localTarget } from "../base/json/subschemas.ts";
import { canonicalJson, isJsonObject, type JsonObject, listOr, objectOr } from "../base/json/value.ts";

const COMBINATORS = ["oneOf", "anyOf", "allOf"];
/** Anthropic refuses the first three at the root of a tool's schema, and OpenAI all of them. */
const REFUSED_AT_ROOT = [...COMBINATORS, "enum", "const", "not"];
const INTO_REFUSED = new RegExp(`^#/(?=(?:${REFUSED_AT_ROOT.join("|")})(?:/|$))`);
/** The entry of `$defs` that holds the removed keywords, when a `$ref` points into them. */
const MOVED = "toolgate_root";

/** The parameters that a schema describes, however it is composed. */
type Shape = { properties: Map<string, unknown>; required: string[] };

/** The keywords for which a provider would refuse this schema, and with it the whole request. */
export function refusedAtRoot(schema: JsonObject): string[] {
  return REFUSED_AT_ROOT.filter((keyword) => schema[keyword] !== undefined);
}

/**
 * A schema that every provider takes, and that allows whatever `schema` does. It lists the parameters of all
 * branches, and its description tells the model how they combine. Calls are to be checked against `schema` itself.
 */
export function withPlainRoot(schema: JsonObject): JsonObject {
  const refused = refusedAtRoot(schema);
  if (refused.length === 0) return schema;
  const root = structuredClone(schema);
  const { properties, required } = shapeOf(root, root, new Map());
  const removed = Object.fromEntries(refused.map((keyword) => [keyword, root[keyword]]));
  let isReferredTo = false;
  forEachSubschema(root, (each) => {
    if (typeof each.$ref !== "string" || !INTO_REFUSED.test(each.$ref)) return;
    each.$ref = each.$ref.replace(INTO_REFUSED, `#/$defs/${MOVED}/`);
    isReferredTo = true;
  });
  for (const keyword of refused) delete root[keyword];
  const rule = `The arguments must also fit this JSON Schema: ${stringifyExact(removed)}`;
  return {
    ...root,
    type: "object",
    description: root.description ? `${root.description}\n\n${rule}` : rule,
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(isReferredTo ? { $defs: { ...objectOr(root.$defs), [MOVED]: removed } } : {}),
  };
}

/** `known` holds each schema's shape once, so that references which repeat or loop are not followed again. */
function shapeOf(schema: unknown, root: JsonObject, known: Map<unknown, Shape>): Shape {
  const nothing: Shape = { properties: new Map(), required: [] };
  if (!isJsonObject(schema) || known.has(schema)) return known.get(schema) ?? nothing;
  known.set(schema, nothing);
  const shapesOf = (list: unknown): Shape[] => listOr(list).map((each) => shapeOf(each, root, known));
  const own: Shape = {
    properties: new Map(Object.entries(objectOr(schema.properties))),
    required: listOr(schema.required).map(String),
  };
  const parts = [
    own,
    ...shapesOf([targetOf(schema.$ref, root), ...listOr(schema.allOf)]),
    eitherOf(shapesOf(schema.oneOf)),
    eitherOf(shapesOf(schema.anyOf)),
  ];
  // Where two parts describe one parameter, the first is shown. The description has the others.
  const properties = new Map([...byName(parts)].map(([name, [first]]) => [name, first]));
  const shape = { properties, required: [...new Set(parts.flatMap(({ required }) => required))] };
  known.set(schema, shape);
  return shape;
}

/** A parameter may be as any branch describes it, and is required only if every branch requires it. */
function eitherOf(branches: Shape[]): Shape {
  const properties = [...byName(branches)].map(([name, schemas]): [string, unknown] => {
    const choices = schemas.flatMap((each) => (isOnlyChoices(each) ? each.anyOf : [each]));
    const distinct = [...new Map(choices.map((each) => [canonicalJson(each), each])).values()];
    return [name, distinct.length === 1 ? distinct[0] : { anyOf: distinct }];
  });
  const [first, ...others] = branches.map(({ required }) => new Set(required));
  return {
    properties: new Map(properties),
    required: [...(first ?? [])].filter((name) => others.every((other) => other.has(name))),
  };
}

function isOnlyChoices(schema: unknown): schema is { anyOf: unknown[] } {
  return isJsonObject(schema) && Array.isArray(schema.anyOf) && Object.keys(schema).length === 1;
}

/** What the shapes say of each parameter. A branch that forbids one, by `false`, does not describe it. */
function byName(shapes: Shape[]): Map<string, unknown[]> {
  const schemas = new Map<string, unknown[]>();
  for (const [name, schema] of shapes.flatMap(({ properties }) => [...properties])) {
    if (schema !== false) schemas.get(name)?.push(schema) ?? schemas.set(name, [schema]);
  }
  return schemas;
}

function targetOf(reference: unknown, root: JsonObject): unknown {
  try {
    return typeof reference === "string" ? localTarget(root, reference) : undefined;
  } catch {
    // A stray % makes a reference that points nowhere.
    return undefined;
  }
}
