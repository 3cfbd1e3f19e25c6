import type { TypeError as CelTypeError, EvaluationError, ParseError } from "@marcbachmann/cel-js";
import { codeOf, functionOf, type Node, nodesOf, type TextRange } from "./syntax.ts";
import { functionNamed } from "./vocabulary.ts";

/* The library's errors in plain words. */

export type ConditionProblem = TextRange & { message: string };

export const TOO_DEEP = "The condition is nested too deeply";

const SLIPS: [RegExp, string][] = [
  [/[=!]==/, "Write `==` or `!=` to compare, with two characters"],
  [/=>/, "Write `>=` to compare, or `list.exists(item, test)` to test a list's items"],
  [/=</, "Write `<=`, not `=<`"],
  [/<>/, "Write `!=`, not `<>`"],
  [/(?<![=!<>])=(?!=)/, "Write `==` to compare, not `=`"],
  [/(?<![.\w])and\b|(?<!&)&(?!&)/i, 'Write `&&` for "and"'],
  [/(?<![.\w])or\b|(?<!\|)\|(?!\|)/i, 'Write `||` for "or"'],
  [/(?<![.\w])not\s+in\b/i, 'Write `!(value in list)` for "not in"'],
  [/(?<![.\w])not\b/i, 'Write `!` for "not"'],
  [/\?\.(?!\d)|\.\?/, "Write `has(args.name)` to see whether a parameter is there"],
  [/[“”‘’`]/, 'Put text in straight quotes: `"text"`'],
];

export function syntaxProblem(source: string, { code, summary, range }: ParseError): ConditionProblem {
  const { start, end } = range ?? { start: 0, end: source.length };
  const searched = codeOf(source);
  for (const [pattern, message] of SLIPS) {
    const slip = pattern.exec(searched);
    if (slip && slip.index <= end) return { start: slip.index, end: slip.index + slip[0].length, message };
  }
  const problem = (message: string) => ({ start, end, message });
  if (code === "limit_exceeded") return problem(TOO_DEEP);
  if (code === "invalid_macro_argument")
    return problem("A name for the item comes first: `list.exists(item, test)`");
  if (/unterminated|newline/.test(code)) return problem("The text has no closing quote");
  if (code === "invalid_escape_sequence") return problem("Write a backslash in text twice: `\\\\`");
  if (!code.includes("expected")) return problem(summary);
  if (start < source.length) return problem(`\`${source.slice(start, end)}\` is not expected here`);
  const bracket = { RPAREN: ")", RBRACKET: "]", RBRACE: "}" }[/R[A-Z]+/.exec(summary)?.[0] ?? ""];
  return problem(bracket ? `A closing \`${bracket}\` is missing` : "The condition ends too soon");
}

/** What other languages call our functions. */
const OTHER_NAMES = Object.entries({
  size: ["len", "length", "count"],
  contains: ["includes"],
  exists: ["some", "any"],
  all: ["every"],
  matches: ["match"],
  lowerAscii: ["lower", "toLowerCase"],
  startsWith: ["startswith"],
  endsWith: ["endswith"],
});

export function unknownFunction(name: string): string {
  const meant = functionNamed(OTHER_NAMES.find(([, others]) => others.includes(name))?.[0]);
  return `calls \`${name}\`, which is not a function${meant ? `: write \`${meant.usage}\`` : ""}`;
}

const KINDS: [RegExp, string][] = [
  [/^string/, "text"],
  [/^(?:double|Fraction)/, "a number"],
  [/^bool/, "true or false"],
  [/^list/, "a list"],
  [/^map/, "an object"],
  [/^Call/, "a call"],
  [/^dyn/, "a value"],
  [/Timestamp/, "a timestamp"],
  [/Duration/, "a duration"],
];

/** The kind of value for one of the library's types, such as `dyn<string>`. */
export function kindOf(type = ""): string {
  const name = type.replace(/^dyn<(.*)>$/, "$1");
  return KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? name;
}

type LibraryError = EvaluationError | CelTypeError;

/** The node to blame within a part: for an unknown variable in `order.total`, it is `order` alone. */
export function placeOf(error: LibraryError, part: Node): Node {
  const isUnknown = ({ op, args }: Node) => op === "id" && args === error.node?.args;
  return (error.code === "unknown_variable" && nodesOf(part).find(isUnknown)) || part;
}

export const MISSING = "is missing";

/** What is wrong with a part, to follow its text. */
export function reasonFor(error: LibraryError, part: Node): string {
  const types = [...error.summary.matchAll(/'(.+?)'/g)].map(([, type]) => kindOf(type));
  switch (error.code) {
    case "unknown_variable": {
      const name = String(error.node?.args);
      return /^(?:true|false|null|none)$/i.test(name)
        ? `is not a variable: write \`${name.toLowerCase().replace("none", "null")}\``
        : `is not a variable: write \`args.${name}\` for a parameter, or \`"${name}"\` for text. The variables are \`tool\`, \`args\`, \`intent\` and \`calls\``;
    }
    case "no_such_key":
    case "index_out_of_bounds":
      if (error.name !== "TypeError") return MISSING;
      return "is not a field of a call, which has `name`, `args`, `ok` and `result`";
    case "no_matching_overload":
    case "invalid_macro_argument":
      return `does not fit \`${functionNamed(functionOf(part))?.usage}\``;
    case "no_such_overload": {
      const operands = error.summary.replace(/^.*: [!-]?/, "").split(/ (?:[-+*/%<>=!]+|in) /);
      return `does not work on ${operands.map(kindOf).join(" and ")}`;
    }
    case "invalid_logical_operand":
    case "invalid_condition_type":
      return `has ${types[0]} where true or false is needed`;
    case "incompatible_ternary_branches":
      return `gives ${types[0]} in one case and ${types[1]} in the other`;
    case "invalid_comprehension_range":
      return `goes through ${types[0]}, not a list`;
    case "cannot_index_type":
    case "invalid_index_type":
      return part.op === "." && part.args[1] === "length"
        ? "does not exist: write `size(value)`"
        : `reads a field of ${error.code === "cannot_index_type" ? types[0] : "a list"}, which has none`;
    default:
      return `failed: ${error.summary}`;
  }
}
