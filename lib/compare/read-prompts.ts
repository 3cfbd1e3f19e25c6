import Papa from "papaparse";
import { clip, formatCount } from "../base/text.ts";
import { itemsIn } from "../formats/cells.ts";
import { decode } from "../formats/decode.ts";
import { atLine, type Failure, failure } from "../formats/failure.ts";
import { headerIn, readTable, type TableRow } from "../formats/read-table.ts";
import { BATCH_LIMITS, type BatchPrompt } from "./plan.ts";

type ReadPrompts = { ok: true; prompts: BatchPrompt[]; warnings: string[] };

const COLUMNS = {
  prompt: {
    headings: ["prompt", "prompts", "user prompt", "message", "user message", "question", "request", "input"],
    required: true,
  },
  expected: { headings: ["expected", "expected tools", "expected tool", "tools", "tool", "tool name"] },
};

type Rows = { ok: true; rows: TableRow<keyof typeof COLUMNS>[]; warnings: string[] };

const ARROW = /^(.*)(?:->|→|\t)(.*)$/s;

/** Reads a table with the columns `prompt` and `expected`, or lines of `prompt -> tool, tool`. */
export function readPrompts(input: string | Uint8Array, toolNames: readonly string[]): ReadPrompts | Failure {
  const decoded = decode(input);
  if (!decoded.ok) return decoded;
  const { text } = decoded;
  const tools = new Set(toolNames);
  const read = isTable(text, tools) ? readTable(text, COLUMNS) : readLines(text, tools);
  if (!read.ok) return read;
  if (read.rows.length > BATCH_LIMITS.prompts)
    return failure(`A batch may have at most ${formatCount(BATCH_LIMITS.prompts)} prompts.`);

  const prompts: BatchPrompt[] = [];
  const { warnings } = read;
  const seen = new Set<string>();
  for (const { line, cells } of read.rows) {
    const { prompt } = cells;
    if (!prompt) return failure("This row has no prompt.", line);
    if (prompt.length > BATCH_LIMITS.promptLength) return failure("This prompt is too long.", line);
    const expected = namesIn(cells.expected, tools);
    const unknown = expected.find((name) => !tools.has(name));
    if (unknown !== undefined)
      return failure(
        `'${clip(unknown, 80)}' is not a tool of this workspace. Correct it, or remove it.`,
        line,
      );
    if (seen.has(prompt))
      warnings.push(atLine(line, "This prompt is a repeat, so it counts more than once."));
    seen.add(prompt);
    prompts.push({ prompt, expected });
  }
  return { ok: true, prompts, warnings };
}

/** Writes prompts as lines of `prompt -> tool`, or as CSV when `readPrompts` would misread such lines. */
export function writePrompts(prompts: readonly BatchPrompt[]): string {
  const lines = prompts
    .map(({ prompt, expected }) => (expected.length > 0 ? `${prompt} -> ${expected.join(", ")}` : prompt))
    .join("\n");
  const names = prompts.flatMap(({ expected }) => expected);
  const read = readPrompts(lines, names);
  if (read.ok && JSON.stringify(read.prompts) === JSON.stringify(prompts)) return lines;
  const data = prompts.map(({ prompt, expected }) => [prompt, expected.join(", ")]);
  return Papa.unparse({ fields: ["prompt", "expected"], data }, { newline: "\n" });
}

/**
 * A prompt can pass for a header, as `Question, what changed? -> git_diff` does. A header with no `expected` column
 * counts only on the first line, with short headings, above rows that fit it.
 */
function isTable(text: string, tools: ReadonlySet<string>): boolean {
  const header = headerIn(text, COLUMNS);
  if (!header) return false;
  const { headings, delimiter, wanted, above } = header;
  const namesTool = (line: string) =>
    namesIn(ARROW.exec(line)?.[2] ?? "", tools).some((name) => tools.has(name));
  if (above.some(namesTool) || headings.some((cell) => ARROW.test(cell))) return false;
  if (wanted > 1) return true;
  const lines = text.trim().split("\n");
  const isShort = headings.every((cell) => /^[^\s?!.]*(?: [^\s?!.]+){0,2}$/.test(cell));
  const rowsFit = headings.length === 1 || lines[1]?.includes(delimiter) === true;
  return above.length === 0 && isShort && rowsFit && !lines.some(namesTool);
}

function readLines(text: string, tools: ReadonlySet<string>): Rows | Failure {
  if (/^\s*(?:\{\s*"|\[\s*[{"])/.test(text))
    return failure(
      "This looks like JSON. Give CSV with the columns prompt and expected, or a prompt on each line.",
    );
  const rows: Rows["rows"] = [];
  for (const [at, whole] of text.split("\n").entries()) {
    const written = whole.trim();
    if (written === "") continue;
    const [, prompt = written, expected] = ARROW.exec(written) ?? [];
    const lastCell = written.split(/[,;|]/).slice(1).at(-1)?.replaceAll('"', "").trim();
    // Read as one prompt, the row `Show the log,git_log` would tell the model which tool to call.
    if (expected === undefined && lastCell && tools.has(lastCell))
      return failure(
        "This looks like CSV. Put the header prompt,expected above it, or write prompt -> tool.",
        at + 1,
      );
    rows.push({ line: at + 1, cells: { prompt: prompt.trim(), expected: expected?.trim() ?? "" } });
  }
  return { ok: true, rows, warnings: [] };
}

function namesIn(cell: string, tools: ReadonlySet<string>): string[] {
  const names = itemsIn(cell, /[,;|\n]/).flatMap((part) =>
    tools.has(part) ? part : part.split(/[\s"'`[\]]+/),
  );
  return [...new Set(names.filter(Boolean))];
}
