import { parseExact, stringifyExact } from "../../base/json/exact.ts";
import { forEachSubschema, localTarget } from "../../base/json/subschemas.ts";
import { asText, isJsonObject, type JsonObject, setOwn, valueAt } from "../../base/json/value.ts";
import { unresolvedNote } from "../catalog/references.ts";
import { standardize } from "../catalog/standardize.ts";

const DEFS = "#/$defs/";
/** What only means something within the whole document, or to a reader of its documentation. */
const DOCUMENT_ONLY =
  /^(?:\$id|\$anchor|\$schema|\$vocabulary|\$defs|definitions|xml|externalDocs|discriminator|x-.*)$/;
const ANNOTATIONS = new Set([
  "description",
  "title",
  "default",
  "examples",
  "deprecated",
  "readOnly",
  "writeOnly",
]);
/** Below this many levels a schema stays a reference, so that a long chain cannot pass the nesting limit. */
const MOST_INLINED_DEPTH = 16;

/** A converted schema, as text so that each use gets a copy, with the definitions that it refers to. */
type Part = { text: string; uses: string[]; notes: string[] };

/**
 * Makes each operation's schema stand alone. A schema that it uses once is put in place. One that it uses
 * more often, as on any cycle, stays a reference into `$defs`, so nothing grows by being expanded.
 */
export class Bundler {
  private readonly names = new Map<unknown, string>();
  private readonly targets = new Map<string, unknown>();
  private readonly parts = new Map<string, Part>();
  private readonly byIdOrAnchor = new Map<string, JsonObject>();

  constructor(private readonly document: JsonObject) {
    forEachSubschema({ $defs: valueAt(document, ["components", "schemas"]) }, (resource) => {
      if (typeof resource.$anchor === "string") this.byIdOrAnchor.set(`#${resource.$anchor}`, resource);
      if (typeof resource.$id !== "string") return;
      this.byIdOrAnchor.set(resource.$id, resource);
      forEachSubschema(resource, (inner) => {
        if (typeof inner.$anchor === "string")
          this.byIdOrAnchor.set(`${resource.$id}#${inner.$anchor}`, inner);
      });
    });
  }

  bundle(schema: JsonObject): { schema: JsonObject; notes: string[] } {
    const root = this.convert(schema);
    const counts = new Map<string, number>();
    const reached = [root];
    for (const { uses } of reached) {
      for (const name of uses) {
        if (!counts.has(name)) reached.push(this.part(name));
        counts.set(name, (counts.get(name) ?? 0) + 1);
      }
    }

    const kept = new Set<string>();
    const expand = (part: Part): JsonObject => {
      const expanded = parseExact(part.text);
      forEachSubschema(expanded, (subschema, pointer) => {
        while (typeof subschema.$ref === "string") {
          const { $ref, ...siblings } = subschema;
          const name = $ref.slice(DEFS.length);
          const hasOnlyAnnotations = Object.keys(siblings).every((key) => ANNOTATIONS.has(key));
          if (
            counts.get(name) !== 1 ||
            !hasOnlyAnnotations ||
            pointer.split("/").length > MOST_INLINED_DEPTH
          ) {
            kept.add(name);
            return;
          }
          delete subschema.$ref;
          const inlined = { ...parseExact(this.part(name).text), ...siblings };
          for (const key of Object.keys(inlined)) setOwn(subschema, key, inlined[key]);
        }
      });
      return expanded;
    };
    const bundled = expand(root);
    const $defs: JsonObject = {};
    for (const name of kept) setOwn($defs, name, expand(this.part(name)));
    const notes = [...new Set(reached.flatMap((part) => part.notes))];
    return { schema: kept.size > 0 ? { ...bundled, $defs } : bundled, notes };
  }

  private part(name: string): Part {
    const part = this.parts.get(name) ?? this.convert(this.targets.get(name));
    this.parts.set(name, part);
    return part;
  }

  private convert(source: unknown): Part {
    const schema = isJsonObject(source) ? parseExact(stringifyExact(source)) : source ? {} : { not: {} };
    const notes = standardize(schema);
    const uses: string[] = [];
    forEachSubschema(schema, (subschema) => {
      for (const key of Object.keys(subschema)) if (DOCUMENT_ONLY.test(key)) delete subschema[key];
      if ("example" in subschema) subschema.examples ??= [subschema.example];
      delete subschema.example;
      this.unrequireReadOnly(subschema);
      const { $ref } = subschema;
      if (typeof $ref !== "string") return;
      const name = this.nameOf($ref, source);
      if (name === undefined) {
        notes.push(unresolvedNote($ref));
        delete subschema.$ref;
      } else {
        uses.push(name);
        subschema.$ref = DEFS + name;
      }
    });
    return { text: stringifyExact(schema), uses, notes };
  }

  /** A required property that is read-only is required only of responses. */
  private unrequireReadOnly(schema: JsonObject): void {
    if (!Array.isArray(schema.required)) return;
    schema.required = schema.required.filter((name) => {
      const property = valueAt(schema, ["properties", asText(name)]);
      const $ref = valueAt(property, ["$ref"]);
      const target = typeof $ref === "string" ? localTarget(this.document, $ref) : undefined;
      return (valueAt(property, ["readOnly"]) ?? valueAt(target, ["readOnly"])) !== true;
    });
  }

  private nameOf(reference: string, within: unknown): string | undefined {
    const target = this.find(reference, within);
    if (!isJsonObject(target) && typeof target !== "boolean") return undefined;
    let name = this.names.get(target);
    if (name === undefined) {
      const stem = (reference.split(/[/#]/).at(-1) || "schema").replace(/[^\w.-]/g, "_");
      name = stem;
      while (this.targets.has(name)) name += `_${this.targets.size}`;
      this.names.set(target, name);
      this.targets.set(name, target);
    }
    return name;
  }

  private find(reference: string, within: unknown): unknown {
    const [id = "", fragment = ""] = reference.split("#");
    if (id) return this.byIdOrAnchor.get(reference) ?? localTarget(this.byIdOrAnchor.get(id), `#${fragment}`);
    const inResource = valueAt(within, ["$id"]) === undefined ? undefined : localTarget(within, reference);
    // An `$id` that looks like a path is often referred to as if it were a pointer.
    return (
      inResource ??
      localTarget(this.document, reference) ??
      this.byIdOrAnchor.get(reference) ??
      this.byIdOrAnchor.get(fragment)
    );
  }
}
