import * as z from "zod";
import { isJsonObject, type JsonObject } from "../../base/json/value.ts";
import { jsonObjectSchema } from "../../validator/schema.ts";
import { COMPONENTS } from "./components.ts";

const NAMES = z.registry<{ id: string }>();
for (const [id, schema] of Object.entries(COMPONENTS)) NAMES.add(schema, { id });

/** Writes Zod schemas as JSON Schema, and gathers the named ones that they use. */
export class SchemaWriter {
  readonly components: JsonObject = {};

  write(schema: z.core.$ZodType): JsonObject {
    // Inside an object, a named schema becomes a reference like any other.
    const written = z.toJSONSchema(z.object({ root: schema }), {
      // As input, an object is not closed: a request may hold more, and a reply may gain a field.
      io: "input",
      metadata: NAMES,
      unrepresentable: "any",
      override: ({ zodSchema, jsonSchema }) => this.amend(zodSchema, jsonSchema),
    });
    for (const [name, definition] of Object.entries(written.$defs ?? {})) {
      this.components[componentName(name)] = tidy(definition);
    }
    return tidy(written.properties?.root) as JsonObject;
  }

  /** Fills in what Zod cannot tell from a schema's input side. */
  private amend(schema: z.core.$ZodTypes, json: JsonObject): void {
    const { def } = schema._zod;
    const { description, shorthand } = z.globalRegistry.get(schema) ?? {};
    if (description) json.description = description;
    if (schema === (jsonObjectSchema as unknown)) json.type = "object";
    if (def.type !== "pipe") return;
    // A list's length is checked by a custom schema that pipes into the real one. Describe the real one.
    if (def.in._zod.def.type === "custom") Object.assign(json, this.write(def.out));
    if (shorthand) {
      for (const key of Object.keys(json)) if (key !== "description") delete json[key];
      json.anyOf = [{ type: "string", enum: shorthand }, this.write(def.out)];
    }
  }
}

/** The one recursive schema is `z.json()`, for which Zod makes up a name. */
function componentName(name: string): string {
  return name.startsWith("__schema") ? "JsonValue" : name;
}

/** Points references at the components, and drops the bounds that every integer has. */
function tidy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidy);
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value)
    .filter(([, member]) => typeof member !== "number" || Math.abs(member) !== Number.MAX_SAFE_INTEGER)
    .map(([key, member]) =>
      key === "$ref" && typeof member === "string"
        ? [key, `#/components/schemas/${componentName(member.slice(member.lastIndexOf("/") + 1))}`]
        : [key, tidy(member)],
    );
  return Object.fromEntries(members);
}
