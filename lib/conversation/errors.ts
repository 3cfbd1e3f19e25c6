import { readLoose } from "../base/json/loose.ts";
import { isJsonObject, type JsonObject, parseJson } from "../base/json/value.ts";
import { squash } from "../base/text.ts";

const EDGE_LENGTH = 300;
const MOST_WRAPPERS = 3;

const anyOf = (patterns: RegExp[], flags = ""): RegExp =>
  new RegExp(`^(?:${patterns.map(({ source }) => source).join("|")})`, flags);

const OPENINGS = anyOf(
  [
    // "Error: no such order", "[ERROR] …" and "error TS2304: …", but not "Error rate: 2%" or "Failed: 0".
    /(?:(?:fatal|internal|internal server|mcp|api|http|tool|tool_use|validation|syntax|runtime|npm)[ _])?(?:error|err|fatal|exception|failed|failure|panic)(?: code)?(?:\.?\s*$|\**[\n!\]>]| - |\**:(?!\W*(?:0|none|null|false)(?![\w.]))| ?[[(][\w -]+[\])]:| [a-z]{0,3}-?\d{3,5}(?![\w-]))/,
    // "Error reading the file", but not "Error handling in Go".
    /(?:error|exception) (?:while|when|during|in|from|occurred|(?!handling|logging|reporting|tracking|monitoring)\w+ing)\b/,
    /(?:failed|unable) to |could(?: not|n't) |cannot |npm error |traceback \(most recent call last\)/,
    // "Invalid quantity: 0", but not the count "Invalid entries: 0".
    /invalid (?![\w ]*[^\Wsu]s: (?:0|none)\.? *(?:[,;\r\n]|$))\w/,
    /an? (?:\w+ )?(?:error|exception) (?:has )?occurred|something went wrong/,
    /(?:command|request|execution|operation|build|tests?|tool(?: call| execution)?) (?:failed|timed out)(?!: 0)/,
    /[1-9]\d* (?:tests? )?failed\b/,
    /(?:(?:permission|access) denied|unauthorized|forbidden|not found|timed out|no such file or directory)(?:[.:]|\s*$)/,
    // "Event not found." and nothing else, and LangChain's answer to a wrong name.
    /(?:[a-z]+ ){1,3}not found\.?\s*$|[^\n]{0,100} is not a valid tool\b/,
    // "Unknown tool: serch" and "Tool 'serch' does not exist", but not "Unknown tools: 0".
    /(?:unknown|no such|unrecognized) (?:tool|function)(?:[:.]| ['"`]?[\w./-]+['"`]?(?:[.:,]|\s*$)|\s*$)/,
    /(?:tool|function) ['"`]?[\w./-]+['"`]? (?:does not exist|(?:was )?not found)/,
    /HTTP(?:\/[\d.]+)? [45]\d\d\b|[45]\d\d (?:bad|unauthorized|forbidden|not found|too many|internal|service un|gateway|client error|server error)/,
    // A shell's complaint, such as "cat: a.txt: No such file or directory".
    /[\w./-]+: [^\n]*: (?:command not found|not found|no such file or directory|permission denied)/,
  ],
  "i",
);

/** Here the capitals tell an error from a word. */
const NAMED_ERRORS = anyOf([
  /(?:Uncaught )?(?:[a-z]\w*\.)*[A-Z]\w*(?:Error|Exception)(?::|\(| \[|\s*$)/,
  /E(?:NOENT|ACCES|PERM|EXIST|ISDIR|NOTDIR|NOTFOUND|CONN[A-Z]+|TIMEDOUT)\b|FAIL(?:ED)? (?!0)/,
]);

/** A line that only gives an exit code. Shell tools put one before or after the output. */
const EXIT_LINE =
  /^\W*(?:(?:the )?(?:process|command) )?(?:(?:exited|finished|failed) with )?(?:exit |return ?)?(?<=(?:with|exit|return) ?)(?:code|status):? (-?\d+)\W*$/im;

const COUNT = String.raw`\d+ (?:tests? )?(?:x?failed|x?passed|errors?|skipped|todo|pending|flaky|warnings?|deselected|rerun|total)`;
/** A line of nothing but counts: "Tests: 1 failed, 12 passed, 13 total" or "=== 1 failed, 2 passed in 0.1s ===". */
const TEST_SUMMARY = new RegExp(
  String.raw`^[^\w"']*(?:(?:tests?(?: suites| files| results?)?|results?|summary):? +)?${COUNT}(?:(?:[,;]| \|) ${COUNT})*(?: in [\d.]+ ?(?:m?s|seconds))?(?: \([\w:. ]+\))?[\s=.]*$`,
  "i",
);
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes begin with one
const COLOUR = /\x1b\[[\d;]*m/g;

const FAILING_STATUS = /^(?:error|errored|fail|failed|failure|fatal|timed?[ _-]?out|[45]\d\d)\b/i;
const NO_ERROR = /^(?:|0|none|null|nil|false|ok|success|n\/a|no errors?\.?)$/i;
/** Data that shows neither of these has no member that marks it as failed, and need not be parsed. */
const FAILURE_HINT = /error|(?:ok|success)["']\W+false|(?:status|code)["']\W+(?:fa[it]|time|[1-9])/i;
const WRAPPER_HINT = /^\W*(?:result|output|content|text)["']|^\[.*"type"/s;

/** Whether a result that has no flag of its own reads as an error. It takes text or data. */
export function readsAsError(result: unknown, depth = 0): boolean {
  if (depth > MOST_WRAPPERS) return false;
  if (isJsonObject(result)) return hasFailingMember(result) || readsAsError(wrappedIn(result), depth + 1);
  // MCP's content is a list of text parts.
  if (Array.isArray(result)) return result[0]?.type === "text" && readsAsError(result[0].text, depth + 1);
  if (typeof result !== "string") return false;

  const head = result.trimStart().slice(0, EDGE_LENGTH);
  if (/^(?:\[\s*)?\{\s*["']/.test(head)) {
    const mayFail = WRAPPER_HINT.test(head) || (head[0] === "{" && FAILURE_HINT.test(result));
    return mayFail && readsAsError(dataIn(result), depth + 1);
  }
  const tail = result.slice(-EDGE_LENGTH);
  const exitCode = (EXIT_LINE.exec(head) ?? EXIT_LINE.exec(tail))?.[1];
  if (exitCode) return Number(exitCode) !== 0;
  const opening = head.replace(/^[^\p{L}\p{N}]+/u, "");
  if (OPENINGS.test(opening) || NAMED_ERRORS.test(opening)) return true;
  if (!/failed|error/i.test(head + tail)) return false;
  // The slice may have cut the tail's first line.
  const lastLines = tail.split("\n").slice(result.length > EDGE_LENGTH ? 1 : 0);
  return [...head.split("\n", 1), ...lastLines].some((line) => reportsFailedTests(line.replace(COLOUR, "")));
}

function reportsFailedTests(line: string): boolean {
  if (line.startsWith("test result: FAILED.")) return true;
  // A bare "3 errors" may count anything.
  const isOfTests = /test|passed| in \d/i.test(line);
  return isOfTests && /\b[1-9]\d* (?:tests? )?(?:failed|error)/i.test(line) && TEST_SUMMARY.test(line);
}

/** A Python program often sends `str(result)`, which is not JSON. */
function dataIn(text: string): unknown {
  const loose = /^\W*'/.test(text) ? readLoose(text) : undefined;
  return loose?.ok ? loose.value : parseJson(text);
}

function hasFailingMember(result: JsonObject): boolean {
  return Object.entries(result).some(([key, value]) => {
    switch (squash(key)) {
      case "error":
      case "errormessage":
        return holdsSomething(value);
      case "errors":
        // GraphQL's failure. Without `data`, the errors may be what the tool was asked to list.
        return result.data === null && holdsSomething(value);
      case "iserror":
        return value === true;
      case "ok":
      case "success":
        return value === false;
      case "status":
      case "statuscode":
      case "httpstatus":
        return typeof value !== "object" && FAILING_STATUS.test(String(value));
      case "exitcode":
      case "exitstatus":
      case "returncode":
        return typeof value !== "object" && /^-?[1-9]\d*$/.test(String(value));
      case "metadata":
        return isJsonObject(value) && hasFailingMember({ exitCode: value.exit_code ?? value.exitCode });
      default:
        return false;
    }
  });
}

/** `null`, `""`, `"none"` and `{ code: 0 }` all say that there is no error, and `0.02` is a measurement's. */
function holdsSomething(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return !NO_ERROR.test(value.trim());
  if (typeof value === "number") return Number.isInteger(value) && value !== 0;
  if (typeof value !== "object" || value === null) return value === true;
  return depth > MOST_WRAPPERS || Object.values(value).some((member) => holdsSomething(member, depth + 1));
}

/** What an object such as Gemini's `{ output: … }` only wraps. */
function wrappedIn(result: JsonObject): unknown {
  const [key = "", other] = Object.keys(result);
  return other === undefined && /^(?:result|output|content|text)$/.test(key) ? result[key] : undefined;
}
