import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { mapExactNumbers, markValue, parseExact, unmarkText } from "../../base/json/exact.ts";
import { findExcess } from "../../base/json/measure.ts";
import { canonicalJson, isSame, objectOr, parseJson } from "../../base/json/value.ts";
import { firstCodePoints, plural } from "../../base/text.ts";
import { failed, succeeded, type ToolOutcome } from "../outcome.ts";
import type { RedactValue } from "./target.ts";

const MOST_RESULT_CHARACTERS = 50_000;

/**
 * The result for the model, cut to a limit: the structured value if the text is only its JSON, the text if the
 * value only repeats it, and otherwise both.
 */
export function outcomeOf(result: CallToolResult, redact: RedactValue): ToolOutcome {
  const blocks = result.content ?? [];
  const text = redact(blocks.map(textOf).join("\n"));
  const structured = redact(result.structuredContent ?? undefined);
  const json =
    structured === undefined || isCopy(result.structuredContent, blocks) ? "" : jsonOf(structured, blocks);
  const whole = [text, json].filter(Boolean).join("\n\n");
  if (result.isError) return failed(bounded(whole) || "the tool reported an error, and gave no reason");
  const isStructured =
    structured !== undefined && whole.length <= MOST_RESULT_CHARACTERS && isJsonOf(whole, structured);
  return succeeded(isStructured ? structured : bounded(whole));
}

/** Servers wrap what the blocks hold in one key, as `{ content: "…" }` or `{ result: [1, 2] }`. */
function isCopy(structured: unknown, blocks: ContentBlock[]): boolean {
  if (blocks.length === 0) return false;
  const members = Object.values(objectOr(structured));
  const values = members.length === 1 ? [structured, ...members] : [structured];
  const texts = blocks.map(textOf);
  const parsed = texts.map((text) => {
    const value = parseJson(text);
    return value === undefined || findExcess(value, Number.POSITIVE_INFINITY) ? text : value;
  });
  // A server may have rounded a long id in the copy, and the text is then the better of the two.
  const keyOf = (value: unknown) => canonicalJson(mapExactNumbers(value, Number));
  const held = new Set([blocks, texts, parsed, ...texts, ...parsed].map(keyOf));
  return values.some((value) => held.has(keyOf(value)));
}

/** Without the binary data of these blocks. */
function jsonOf(structured: unknown, blocks: ContentBlock[]): string {
  const binary = new Set<unknown>(blocks.flatMap(binaryOf));
  const shown = (_: string, value: unknown) => (binary.has(value) ? "[binary: not shown]" : value);
  return unmarkText(JSON.stringify(markValue(structured), shown));
}

function binaryOf(block: ContentBlock): string[] {
  if (block.type === "image" || block.type === "audio") return [block.data];
  return block.type === "resource" && "blob" in block.resource ? [block.resource.blob] : [];
}

function textOf(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
    case "audio":
      return described(block.type, block.mimeType, block.data);
    case "resource_link":
      return `[link to ${block.name}: ${shortUri(block.uri)}]`;
    case "resource": {
      const { resource } = block;
      if ("text" in resource) return resource.text;
      return described(`file ${shortUri(resource.uri)}`, resource.mimeType, resource.blob);
    }
  }
}

function described(what: string, mimeType: string | undefined, base64: string): string {
  return `[${what}, ${mimeType ?? "binary"}, ${plural(Buffer.byteLength(base64, "base64"), "byte")}: not shown]`;
}

function shortUri(uri: string): string {
  return uri.replace(/^(data:[^,]*,).*/s, "$1…");
}

function bounded(text: string): string {
  const head = firstCodePoints(text, MOST_RESULT_CHARACTERS);
  const left = text.length - head.length;
  return left > 0 ? `${head}\n[cut off: ${plural(left, "more character")}]` : text;
}

function isJsonOf(text: string, value: unknown): boolean {
  try {
    return isSame(parseExact(text), value);
  } catch {
    return false;
  }
}
