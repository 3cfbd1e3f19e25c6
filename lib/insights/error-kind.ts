import { isJsonObject, type JsonObject, parseJson } from "../base/json/value.ts";
import { firstCodePoints, wordsOf } from "../base/text.ts";

/** An error is told by its start. Past this length, it ends at its next variable part. */
const USUAL_LENGTH = 80;
const LONGEST = 160;
const READ_LENGTH = 600;
const SHORTEST_VALUE = 3;
const MOST_VALUES = 50;
const GAP = "…";

const MESSAGE_KEY =
  /^(?:err|message|msg|detail|reason|description|code|type|stderr|output|result|content|text)/i;
/** Such a line only says that something failed. */
const BARE_LINE =
  /^\W*(?:error:? )?(?:exit code|process exited|wall time|chunk id|original token|output:)|^\W*$/i;
const HTTP_STATUS = /(?:^|\b(?:http|status|code|error)\W{0,3})$/i;
const VARIABLE = new RegExp(
  [
    /(?<!\w)(?:'[^'\n]*'|"[^"\n]*"|`[^`\n]*`|“[^”\n]*”|‘[^’\n]*’)(?!\w)/,
    /\[[^[\]\n]*[,'"][^[\]\n]*\]|\{[^{}\n]*\}/,
    // A path, an address or anything else with a digit in it.
    /(?<![\w$#./\\~@-])(?=[\w$#.:~-]*?(?:\d|[/\\@]\w))[\w$#.:/\\~@%?=&+-]*[\w/]/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** An error's text without its variable parts, and the parameter that it names first, if any. */
export function kindOfError(text: string, args: JsonObject): { kind: string; parameter: string | null } {
  const message = firstCodePoints(messageIn(text), READ_LENGTH);
  const values = valuesIn(args);
  const plain = values.reduce((rest, [, value]) => withoutValue(rest, value), message);
  const kind = plain
    .replace(VARIABLE, (part: string, at: number) =>
      isConstant(part, plain.slice(0, at), args) ? part : GAP,
    )
    .replace(/…(?:[\s,.:;/-]*…)+/g, GAP)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")
    .trim();
  const end = kind.indexOf(GAP, USUAL_LENGTH);
  return {
    kind: firstCodePoints(end < 0 ? kind : kind.slice(0, end + 1), LONGEST) || "(no message)",
    parameter: parameterIn(message, args, values),
  };
}

/** The line that says what went wrong. */
function messageIn(text: string): string {
  const data = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  const whole = (data !== undefined && wordsIn(data).join(": ")) || text;
  if (whole.includes("Traceback (most recent call last)")) return whole.trimEnd().split("\n").at(-1) ?? "";
  const lines = whole
    .slice(0, 10 * READ_LENGTH)
    .replace(/<\/?tool_use_error>/g, "")
    .split("\n");
  const said = lines.filter((line) => !BARE_LINE.test(line));
  const at = Math.max(
    0,
    said.findIndex((line) => /error|fail|fatal|not |no such|denied|invalid/i.test(line)),
  );
  const line = said[at] ?? lines[0] ?? "";
  return line.trimEnd().endsWith(":") ? `${line} ${said[at + 1] ?? ""}` : line;
}

function wordsIn(data: unknown, depth = 0): string[] {
  if (typeof data === "string" || typeof data === "number") return [String(data)];
  if (depth > 3) return [];
  if (Array.isArray(data)) return wordsIn(data[0], depth + 1);
  const members = isJsonObject(data) ? Object.entries(data) : [];
  return members.flatMap(([key, value]) => (MESSAGE_KEY.test(key) ? wordsIn(value, depth + 1) : []));
}

/** The texts that the call passed, longest first, each with its parameter. */
function valuesIn(args: JsonObject): [parameter: string, value: string][] {
  const found: [string, string][] = [];
  function visit(parameter: string, value: unknown, depth: number): void {
    if (typeof value === "string") {
      if (value.length >= SHORTEST_VALUE && value.length < READ_LENGTH) found.push([parameter, value]);
    } else if (typeof value === "object" && value !== null && depth < 4)
      for (const member of Object.values(value))
        if (found.length < MOST_VALUES) visit(parameter, member, depth + 1);
  }
  for (const [parameter, value] of Object.entries(args).slice(0, MOST_VALUES)) visit(parameter, value, 0);
  return found.sort(([, first], [, second]) => second.length - first.length);
}

/** Where a value stands as whole words. */
function placeOf(text: string, value: string): number {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1))
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + value.length))) return at;
  return -1;
}

function withoutValue(text: string, value: string): string {
  const at = placeOf(text, value);
  return at < 0 ? text : text.slice(0, at) + GAP + withoutValue(text.slice(at + value.length), value);
}

/** A parameter's name and an HTTP status tell one kind of error from another. */
function isConstant(part: string, before: string, args: JsonObject): boolean {
  if (/^[45]\d\d$/.test(part)) return HTTP_STATUS.test(before.slice(-12));
  return Object.hasOwn(args, part.slice(1, -1));
}

/** `room_id` is named by "room_id", "Room id", "rooms" or its value. One that is missing must be quoted. */
function parameterIn(message: string, args: JsonObject, values: [string, string][]): string | null {
  const missing =
    /(?:missing|required)[\w ]*:? ['"`](\w+)['"`]|['"`](\w+)['"`] is (?:a )?(?:missing|required)/i.exec(
      message,
    );
  if (missing) return missing[1] ?? missing[2] ?? null;
  const words = ` ${message.toLowerCase().replace(/[^\p{L}\p{N}]/gu, " ")} `;
  const mentions = Object.keys(args)
    .slice(0, MOST_VALUES)
    .flatMap((parameter) => {
      const name = wordsOf(parameter)
        .join(" ")
        .replace(/ ids?$/, "");
      const forms = name.length < SHORTEST_VALUE ? [] : [name, `${name}s`];
      return forms.map((form) => ({ parameter, at: words.indexOf(` ${form} `) }));
    })
    .concat(values.map(([parameter, value]) => ({ parameter, at: placeOf(message, value) })));
  return (
    mentions.filter(({ at }) => at >= 0).sort((first, second) => first.at - second.at)[0]?.parameter ?? null
  );
}
