import { localTarget } from "../../base/json/subschemas.ts";
import { asText, isJsonObject, type JsonObject, objectOr, setOwn } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { clip, squash } from "../../base/text.ts";
import { whyUnresolved } from "../catalog/references.ts";

const LOCATIONS = ["path", "query", "querystring", "header", "cookie", "body", "formData"];
/** OpenAPI 3 says to ignore header parameters of these names. */
const RESERVED_HEADERS = /^(?:accept|content-type|authorization)$/i;
/** The fields of an OpenAPI 2 parameter that are not schema keywords. */
const NOT_SCHEMA = new Set([
  "name",
  "in",
  "required",
  "collectionFormat",
  "allowEmptyValue",
  "style",
  "explode",
]);

type Followed = { ok: true; value: JsonObject } | { ok: false; why: string };

/** The parameter, request body or path item behind any `$ref`s. */
export function followRefs(document: JsonObject, start: unknown): Followed {
  let value = start;
  for (let hops = 0; isJsonObject(value) && typeof value.$ref === "string"; hops++) {
    if (hops === LIMITS.nesting) return { ok: false, why: "its $refs form a loop" };
    const { $ref, ...siblings } = value;
    const target = localTarget(document, $ref);
    if (!isJsonObject(target)) return { ok: false, why: whyUnresolved($ref) };
    value = { ...target, ...siblings };
  }
  return isJsonObject(value) ? { ok: true, value } : { ok: false, why: "it is not an object" };
}

type Argument = { name: string; location: string; schema: unknown; required: boolean };

/** One schema for an operation: each parameter under its name, and the request's body under `body`. */
export function argumentsOf(
  document: JsonObject,
  pathItem: JsonObject,
  operation: JsonObject,
): { schema: JsonObject; notes: string[] } {
  const notes: string[] = [];
  const declared = new Map<string, Argument>();
  for (const entry of [pathItem.parameters ?? [], operation.parameters ?? []].flat()) {
    const followed = followRefs(document, entry);
    const { name, in: written = "query", required } = followed.ok ? followed.value : ({} as JsonObject);
    const known = LOCATIONS.find((each) => each.toLowerCase() === squash(asText(written)));
    const location = known ?? asText(written);
    if (!known) notes.push(`a parameter is in '${clip(location, 40)}', which OpenAPI does not have.`);
    if (!followed.ok || name == null) {
      notes.push(`a parameter was left out: ${followed.ok ? "it has no name" : followed.why}.`);
    } else if (location !== "header" || !RESERVED_HEADERS.test(asText(name))) {
      declared.set(`${location} ${asText(name)}`, {
        name: location === "body" ? "body" : asText(name),
        location,
        schema: schemaOf(followed.value),
        required: required === true || location === "path",
      });
    }
  }

  const form = [...declared.values()].filter(({ location }) => location === "formData");
  const all = [...declared.values()].filter(({ location }) => location !== "formData");
  const addBody = (schema: unknown, required: boolean) =>
    all.push({ name: "body", location: "request", schema, required });
  if (form.length > 0)
    addBody(
      objectOf(form, notes),
      form.some(({ required }) => required),
    );
  if (operation.requestBody != null) {
    const body = followRefs(document, operation.requestBody);
    if (!body.ok) notes.push(`any body passes: ${body.why}.`);
    addBody(body.ok ? schemaOf({ content: {}, ...body.value }) : {}, body.ok && body.value.required === true);
  }
  return { schema: objectOf(all, notes), notes };
}

function objectOf(members: readonly Argument[], notes: string[]): JsonObject {
  const properties: JsonObject = {};
  const required: string[] = [];
  for (const member of members) {
    let { name } = member;
    while (Object.hasOwn(properties, name)) name = `${member.location}_${name}`;
    if (name !== member.name)
      notes.push(`two arguments are named '${member.name}', so one became '${name}'.`);
    setOwn(properties, name, member.schema);
    if (member.required) required.push(name);
  }
  return { type: "object", properties, ...(required.length > 0 && { required }) };
}

/** The schema of a parameter or a request body, with its description. Of several media types, JSON wins. */
function schemaOf(holder: JsonObject): unknown {
  const { schema, content, description } = holder;
  if (schema === undefined && !isJsonObject(content)) {
    return Object.fromEntries(Object.entries(holder).filter(([key]) => !NOT_SCHEMA.has(key)));
  }
  const types = Object.entries(objectOr(content));
  const [, media] = types.find(([type]) => /[/+]json\b/.test(type)) ?? types[0] ?? [];
  const found = schema ?? (isJsonObject(media) ? media.schema : undefined) ?? {};
  return isJsonObject(found) && description ? { ...found, description } : found;
}
