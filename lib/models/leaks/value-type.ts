import { readLoose } from "../../base/json/loose.ts";
import { localTarget } from "../../base/json/subschemas.ts";
import { isJsonObject, type JsonObject, listOr, valueAt } from "../../base/json/value.ts";

/** What a tool's schema says of one value, for markup that writes every value as bare text. */
export class ValueType {
  /** The schemas that may apply, with references and alternatives followed. */
  private readonly branches: JsonObject[];

  constructor(
    private readonly root: unknown,
    schemas: unknown[] = [root],
  ) {
    const found = new Set(schemas.filter(isJsonObject));
    for (const { $ref, anyOf, oneOf, allOf } of found) {
      const target = typeof $ref === "string" ? localTarget(root, $ref) : undefined;
      for (const branch of [target, anyOf, oneOf, allOf].flat()) if (isJsonObject(branch)) found.add(branch);
    }
    this.branches = [...found];
  }

  member(key: string): ValueType {
    return this.child((schema) => valueAt(schema, ["properties", key]) ?? schema.additionalProperties);
  }

  item(): ValueType {
    return this.child((schema) => schema.items);
  }

  /** Whether an object may be expected to have this key. With no properties listed, it may have any. */
  expects(key: string): boolean {
    const lists = this.branches.map(({ properties }) => properties).filter(isJsonObject);
    return lists.length === 0 || lists.some((properties) => Object.hasOwn(properties, key));
  }

  takes(type: "string" | "array" | "object" | "null"): boolean {
    return this.branches.some(
      (branch) =>
        [branch.type].flat().includes(type) ||
        (type === "string" &&
          [branch.const, ...listOr(branch.enum)].some((each) => typeof each === "string")),
    );
  }

  /** Bare text as JSON: `42` is text where the schema takes text, and a number elsewhere. */
  json(text: string): string {
    const isText = this.takes("string") && !(text === "null" && this.takes("null"));
    return isText ? JSON.stringify(text) : literalOrText(text);
  }

  private child(schemaIn: (parent: JsonObject) => unknown): ValueType {
    return new ValueType(this.root, this.branches.flatMap(schemaIn));
  }
}

/** A literal keeps its spelling, so that no digit changes. */
export function literalOrText(text: string): string {
  const literal = text.trim();
  const read = readLoose(literal);
  return read.ok && read.end === literal.length && !/^[#/]/.test(literal) ? literal : JSON.stringify(text);
}
