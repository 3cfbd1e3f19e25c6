import { isSame } from "@/lib/base/json/value.ts";
import { codeOf, parameterText } from "@/lib/validator/rules/syntax.ts";
import { type LanguageName, VOCABULARY } from "@/lib/validator/rules/vocabulary.ts";
import type { Parameter } from "./parameters.ts";
import type { Scope } from "./problems.ts";

type Option = { label: string; detail?: string; info?: string; boost?: number };

/** The options replace the text from `from` to the cursor. */
type Completions = { from: number; options: Option[] };

const NAME = String.raw`[A-Za-z_]\w*`;
const INDEX = String.raw`\[\d+\]`;
/** A path such as `args.items[0].price`, at the end of a text. */
const PATH = new RegExp(String.raw`(?<![\w.])${NAME}(?:\.${NAME}|${INDEX})*$`);
/** What stands between a value and a string that it is compared with: `== `, or `in ["a", `. */
const COMPARISON = /\s*(?:[=!]=|\bin\s*\[[\s,]*)\s*$/;

/** Whole strings and what lies between them, then a quote that is not closed. */
const UP_TO_OPEN_STRING = /^((?:[^"']|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')*["'])[^"']*$/;

/** What can come next in a condition, given its text up to the cursor. That is seldom valid CEL, so it is not parsed. */
export function completionsAfter(
  before: string,
  parameters: readonly Parameter[],
  scope: Scope,
): Completions {
  const open = UP_TO_OPEN_STRING.exec(before)?.[1];
  if (open) {
    const code = codeOf(before).slice(0, open.length - 1);
    const subject = COMPARISON.test(code) ? keysOf(code.replace(COMPARISON, "")) : [];
    return { from: open.length, options: stringsFor(subject, parameters, scope).map((label) => ({ label })) };
  }
  const code = codeOf(before);
  const from = code.search(/\w*$/);
  if (code[from - 1] !== ".") return { from, options: wordsWhere(({ usage }) => !/^\w+\./.test(usage)) };

  const keys = keysOf(code.slice(0, from - 1));
  // An earlier call is most often one to the same tools.
  const [root, ...path] = keys[1] === "args" ? keys.slice(1) : keys;
  const methods = wordsWhere(({ usage }) => /^(?:list|text|time)\./.test(usage));
  const isCall = path.length === 0 && (root === "call" || (root === "calls" && code[from - 2] === "]"));
  if (isCall) return { from, options: wordsWhere(({ kind }) => kind === "field") };
  if (root !== "args") return { from, options: methods };
  const members = parameters
    .filter((each) => isSame(each.path.slice(0, -1), path) && !parameterText(each.path).endsWith("]"))
    .map(({ path, types, description }) => ({
      label: path.at(-1) ?? "",
      detail: types.join(" or "),
      info: description,
      boost: 1,
    }));
  return { from, options: path.length === 0 ? members : [...members, ...methods] };
}

/** The path at the end of the code, from its variable: `i.price` in `args.items.exists(i, ` is `args`, `items`, `price`. */
function keysOf(code: string): string[] {
  const keys =
    PATH.exec(code)?.[0]
      .replaceAll(/\[\d+\]/g, "")
      .split(".") ?? [];
  const loop = [...code.matchAll(/\.(?:exists|exists_one|all|filter|map)\(\s*(\w+)\s*,/g)].findLast(
    ([, variable]) => variable === keys[0],
  );
  if (!loop) return keys;
  const list = keysOf(code.slice(0, loop.index).replace(/valuesOf\(([^()]*)\)$/, " $1"));
  return [...(list[0] === "args" ? list : ["call"]), ...keys.slice(1)];
}

function stringsFor(
  [root, ...path]: string[],
  parameters: readonly Parameter[],
  scope: Scope,
): readonly string[] {
  if (root === "intent") return scope.intents;
  if (root === "tool" || (root !== "args" && path.at(-1) === "name")) return [...scope.names];
  const choices = root === "args" ? parameters.find((each) => isSame(each.path, path))?.choices : [];
  return choices?.filter((each) => typeof each === "string") ?? [];
}

function wordsWhere(fits: (word: LanguageName) => boolean): Option[] {
  return VOCABULARY.filter(fits).map(({ name, kind, usage, description }) => ({
    label: name,
    detail: usage.includes("(") ? usage.slice(usage.indexOf("(")) : undefined,
    info: description,
    boost: kind === "variable" ? 1 : 0,
  }));
}
