import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { isSame } from "../../base/json/value.ts";
import { firstCodePoints, plural } from "../../base/text.ts";
import { failed, succeeded, type ToolOutcome } from "../outcome.ts";
import type { Redact } from "./target.ts";

const MOST_RESULT_CHARACTERS = 50_000;

/** The result for the model: the structured value if the text is only its JSON, or else the text, cut to a limit. */
export function outcomeOf(result: CallToolResult, redact: Redact): ToolOutcome {
  const structured = redact(result.structuredContent);
  const json = JSON.stringify(structured);
  // Beside other content the structured value is a copy, binary data included.
  const text = redact((result.content ?? []).map(textOf).join("\n")) || (json ?? "");
  if (result.isError) return failed(bounded(text) || "the tool reported an error, and gave no reason");
  const isStructured =
    json !== undefined && text.length <= MOST_RESULT_CHARACTERS && isJsonOf(text, structured);
  return succeeded(isStructured ? structured : bounded(text));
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
    return isSame(JSON.parse(text), value);
  } catch {
    return false;
  }
}
