import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseAllDocuments,
  type YAMLMap,
} from "yaml";
import { canonicalJson, isJsonObject, type JsonObject, setOwn } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { clip } from "../../base/text.ts";
import { type Failure, FormatError, failure } from "../failure.ts";
import { withPlainSpaces } from "./code-strings.ts";
import { type Document, type Documents, MOST_DEPTH, type Path, TOO_DEEP } from "./document.ts";
import { shortenGaps } from "./lines.ts";

/** A line's indentation, dashes and key, where a space is syntax. */
const LINE_START = /^(?:[^\S\n]|-(?=\s))*(?:[^\s:]{1,200}:[^\S\n]+)?/gm;

export function readYaml(source: string): Documents | Failure {
  const { text: short, lineAt } = shortenGaps(source);
  const text = short.replace(LINE_START, withPlainSpaces);
  const converter = new Converter(text, lineAt);
  const documents: Document[] = [];
  const parsed = parse(text);
  if (!parsed) return failure(TOO_DEEP);
  for (const { errors, contents } of parsed) {
    const [error] = errors;
    if (error) {
      const cause =
        error.code === "RESOURCE_EXHAUSTION" ? TOO_DEEP : `This is not valid YAML. ${error.message}.`;
      return failure(cause, lineAt(error.pos[0]));
    }
    try {
      const value = converter.convert(contents, 0);
      if (value !== null) documents.push({ value, lineOf: (path) => lineAt(offsetOf(contents, path)) });
    } catch (thrown) {
      if (thrown instanceof FormatError) return thrown.toFailure();
      throw thrown;
    }
  }
  return { ok: true, syntax: "yaml", documents, warnings: [] };
}

function parse(text: string) {
  // The library's own check for repeated keys compares every pair of them.
  const options = { uniqueKeys: false, prettyErrors: false, schema: "core", resolveKnownTags: false };
  try {
    return parseAllDocuments(text, options);
  } catch (error) {
    // Its parser closes nested blocks by recursion, and reports an overflow only in its later stage.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** A line may be wanted for every key of a mapping, so each is indexed once. */
const PAIRS = new WeakMap<YAMLMap, Map<string, Pair>>();

function pairAt(map: YAMLMap, key: string): Pair | undefined {
  const pairs = PAIRS.get(map) ?? new Map(map.items.toReversed().map((pair) => [String(pair.key), pair]));
  PAIRS.set(map, pairs);
  return pairs.get(key);
}

function offsetOf(root: Node | null, path: Path): number {
  let node: unknown = root;
  let offset = root?.range?.[0] ?? 0;
  for (const key of path) {
    const pair = isMap(node) ? pairAt(node, String(key)) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const start = pair?.key ?? node;
    if (!isNode(start)) break;
    offset = start.range?.[0] ?? offset;
  }
  return offset;
}

type Anchored = { value: unknown; size: number; height: number };

/** Turns YAML's nodes into JSON. An alias counts at the size and depth of what it stands for. */
class Converter {
  private readonly anchors = new Map<string, Anchored>();
  private size = 0;
  private deepest = 0;

  constructor(
    private readonly text: string,
    private readonly lineAt: (offset: number) => number,
  ) {}

  convert(node: unknown, depth: number): unknown {
    if (!isNode(node)) return null;
    if (isAlias(node)) {
      const anchored =
        this.anchors.get(node.source) ??
        this.fail(node, `The alias *${clip(node.source, 40)} has no anchor that ends above it.`);
      this.count(node, anchored.size, depth + anchored.height);
      return anchored.value;
    }
    const [sizeBefore, deepestBefore] = [this.size, this.deepest];
    this.deepest = depth;
    this.count(node, isScalar(node) ? String(node.value).length + 1 : 2, depth);
    const value = this.content(node, depth);
    const anchored = { value, size: this.size - sizeBefore, height: this.deepest - depth };
    if (node.anchor) this.anchors.set(node.anchor, anchored);
    this.deepest = Math.max(this.deepest, deepestBefore);
    return value;
  }

  private content(node: Node, depth: number): unknown {
    if (isSeq(node)) return node.items.map((item) => this.convert(item, depth + 1));
    if (isMap(node)) return this.mapping(node, depth);
    const value = isScalar(node) ? node.value : null;
    if (typeof value === "number" && !Number.isFinite(value)) this.fail(node, `JSON has no number ${value}.`);
    return value;
  }

  private mapping(node: YAMLMap, depth: number): JsonObject {
    const object: JsonObject = {};
    const merged: unknown[] = [];
    for (const pair of node.items) {
      const place = isNode(pair.key) ? pair.key : node;
      const rawKey = this.convert(pair.key, depth + 1);
      if (typeof rawKey === "object" && rawKey !== null) this.fail(place, "A key must be plain text.");
      const key = String(rawKey);
      const value =
        this.convert(pair.value, depth + 1) ?? (key === "$ref" ? this.bareReference(place) : null);
      if (key === "<<") merged.push(value);
      else if (Object.hasOwn(object, key) && canonicalJson(object[key]) !== canonicalJson(value)) {
        this.fail(place, `The key '${clip(key, 40)}' is given twice, with different values.`);
      } else setOwn(object, key, value);
    }
    for (const source of merged.flat()) {
      if (!isJsonObject(source)) this.fail(node, "Only mappings can be merged with <<.");
      for (const key of Object.keys(source))
        if (!Object.hasOwn(object, key)) setOwn(object, key, source[key]);
    }
    return object;
  }

  /** To YAML, an unquoted `$ref: #/components/...` is an empty value and a comment. */
  private bareReference(key: Node): string | null {
    const end = key.range?.[1] ?? 0;
    return /^: +(#\/\S+)/.exec(this.text.slice(end, end + 1000))?.[1] ?? null;
  }

  private count(node: Node, size: number, depth: number): void {
    this.size += size;
    this.deepest = Math.max(this.deepest, depth);
    if (depth > MOST_DEPTH) this.fail(node, TOO_DEEP);
    if (this.size > LIMITS.requestBytes)
      this.fail(node, "With its aliases expanded, this is more than 20 MB.");
  }

  private fail(node: Node, message: string): never {
    throw new FormatError(failure(message, this.lineAt(node.range?.[0] ?? 0)));
  }
}
