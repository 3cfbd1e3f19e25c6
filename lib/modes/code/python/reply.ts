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

/** The fence is longer than any run of backticks in the code. */
export function asReply(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}python\n${code}\n${fence}`;
}

/** Removes the first line's indentation from every line that has it. */
function dedent(block: string): string {
  const lines = block.trimEnd().split("\n");
  const body = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => line.trim() !== ""),
    ),
  );
  const indent = /^[ \t]*/.exec(body[0] ?? "")?.[0] ?? "";
  return body.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)).join("\n");
}
