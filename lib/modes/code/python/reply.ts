import { codeBlock } from "../../../base/text.ts";
import { fencesIn } from "../../../formats/syntax/fences.ts";

const PYTHON = new Set(["python", "python3", "py"]);

/** The code in a reply: its Python blocks, or else its first unlabelled one, or else all of it. */
export function codeIn(reply: string): string {
  const fences = fencesIn(reply.replace(/\r\n/g, "\n"));
  const labelled = fences.filter(({ language }) => PYTHON.has(language));
  const blocks =
    labelled.length > 0 ? labelled : fences.filter(({ language }) => language === "").slice(0, 1);
  return (blocks.length > 0 ? blocks.map(({ text }) => text) : [reply]).map(dedent).join("\n\n");
}

export const asReply = (code: string): string => codeBlock(code, "python");

/** Removes the first line's indentation from every line that has it. */
function dedent(block: string): string {
  const lines = block.trimEnd().split("\n");
  const start = lines.findIndex((line) => line.trim() !== "");
  const body = lines.slice(Math.max(0, start));
  const indent = /^[ \t]*/.exec(body[0] ?? "")?.[0] ?? "";
  return body.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
}
