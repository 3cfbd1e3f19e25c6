import { addTo, getOrCreate, groupBy } from "../../base/collections.ts";
import { localTarget } from "../../base/json/subschemas.ts";
import { childPointer, isJsonObject, type JsonObject, objectOr } from "../../base/json/value.ts";
import { withoutStyle } from "../../base/text.ts";

/** A key that its object's schema does not declare. */
export type UnknownKey = { parent: string; key: string; object: JsonObject; shape: Shape };

/**
 * The names that a schema declares at one place in the arguments, across all its branches. JSON Schema
 * allows other names by default, but from a model they are nearly always a mistake.
 */
export class Shape {
  readonly declared = new Map<string, unknown[]>();
  readonly required = new Set<string>();
  /** Every schema that applies here, through references and branches. */
  readonly schemas: JsonObject[] = [];
  private readonly itemSchemas: unknown[] = [];
  private readonly children = new Map<string, Shape>();
  private items: Shape | undefined;
  private byPlainName: Map<string, string[]> | undefined;
  /** Other names are data here, as in a map from names to numbers. */
  isOpen = false;
  /** The schema says `additionalProperties: true`, so another name is a mistake only if it is nearly a declared one. */
  invitesOthers = false;

  static of(parameters: JsonObject | undefined): Shape {
    // A tool with no schema, or with an empty list of properties, takes no arguments.
    const isList = parameters === undefined || isJsonObject(parameters.properties);
    return new Shape(parameters, [parameters], isList);
  }

  private constructor(
    private readonly root: unknown,
    schemas: readonly unknown[],
    mayBeEmpty = false,
  ) {
    const seen = new Set<unknown>();
    for (const schema of schemas) this.gather(schema, seen);
    if (this.declared.size === 0 && (!mayBeEmpty || this.invitesOthers)) this.isOpen = true;
  }

  unknownKeys(value: object, pointer = "", found: UnknownKey[] = []): UnknownKey[] {
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const item: unknown = value[index];
        if (Array.isArray(item) || isJsonObject(item))
          this.item().unknownKeys(item, `${pointer}/${index}`, found);
      }
      return found;
    }
    const object = value as JsonObject;
    for (const key in object) {
      const member = object[key];
      if (!this.declared.has(key)) {
        if (!this.isOpen && member !== undefined) found.push({ parent: pointer, key, object, shape: this });
      } else if (Array.isArray(member) || isJsonObject(member)) {
        this.child(key).unknownKeys(member, childPointer(pointer, key), found);
      }
    }
    return found;
  }

  /** The declared names that a key equals but for case and separators. */
  namesakesOf(key: string): string[] {
    this.byPlainName ??= groupBy(this.declared.keys(), withoutStyle);
    return this.byPlainName.get(withoutStyle(key)) ?? [];
  }

  absentFrom(object: JsonObject): string[] {
    return [...this.declared.keys()].filter((key) => !Object.hasOwn(object, key));
  }

  child(key: string): Shape {
    return getOrCreate(this.children, key, () => new Shape(this.root, this.declared.get(key) ?? []));
  }

  /** The shape of an item, where a list is declared. */
  item(): Shape {
    this.items ??= new Shape(this.root, this.itemSchemas);
    return this.items;
  }

  private gather(schema: unknown, seen: Set<unknown>): void {
    if (!isJsonObject(schema) || seen.has(schema)) return;
    seen.add(schema);
    this.schemas.push(schema);
    for (const [key, property] of Object.entries(objectOr(schema.properties)))
      addTo(this.declared, key, property);
    for (const key of Array.isArray(schema.required) ? schema.required : []) {
      this.required.add(key);
      if (!this.declared.has(key)) this.declared.set(key, []);
    }
    this.itemSchemas.push(...[schema.items, schema.prefixItems].flat());
    const others = schema.additionalProperties || schema.unevaluatedProperties;
    if (schema.patternProperties || Object.keys(objectOr(others)).length > 0) this.isOpen = true;
    else if (others) this.invitesOthers = true;

    const { allOf, anyOf, oneOf, dependentSchemas, dependencies } = schema;
    const dependent = [dependentSchemas, dependencies].filter(isJsonObject).flatMap(Object.values);
    const branches = [allOf, anyOf, oneOf, schema.if, schema.then, schema.else, dependent].flat();
    for (const branch of branches) this.gather(branch, seen);
    if (schema.$dynamicRef) this.isOpen = true;
    if (typeof schema.$ref === "string") this.follow(schema.$ref, seen);
  }

  private follow(reference: string, seen: Set<unknown>): void {
    const target = localTarget(this.root, reference);
    // What cannot be followed here may declare any name.
    if (target === undefined) this.isOpen = true;
    this.gather(target, seen);
  }
}
