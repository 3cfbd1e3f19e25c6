import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { RE2JS } from "re2js";
import { type Meter, matches } from "./matcher.ts";

export type SchemaPattern = (text: string, meter: Meter) => boolean;

/** Before a pattern, this flag of Python's makes `\w` mean the letters of all scripts, and never ASCII's alone. */
export const UNICODE_WORDS = "(?u)";

const LEADING_FLAGS = /^(?:\(\?[imsu]+\))*/;

/**
 * Compiles a JSON Schema `pattern`, or gives `undefined` for one that cannot be read. `\w` and `\b` know only
 * ASCII in JavaScript, but all scripts in Python and Rust. A tool may be in either, so either may match.
 */
export function compileSchemaPattern(source: string): SchemaPattern | undefined {
  const letters = LEADING_FLAGS.exec(source)?.[0] ?? "";
  const linear = compileWithRe2(
    source.startsWith(UNICODE_WORDS) ? source.slice(UNICODE_WORDS.length) : source,
  );
  const hasWords = /\\[wb]/i.test(source);
  const tree = !linear || hasWords ? parse(source.slice(letters.length)) : undefined;
  if (!tree) return linear && ((text) => linear.test(text));

  const flags = {
    ignoreCase: letters.includes("i"),
    multiline: letters.includes("m"),
    dotAll: letters.includes("s"),
  };
  return (text, meter) => {
    const run = (unicodeWords: boolean) => matches(tree, { ...flags, unicodeWords }, text, meter);
    const readingsDiffer = hasWords && /\P{ASCII}/u.test(text);
    if (readingsDiffer && letters.includes("u")) return run(true);
    return (linear ? linear.test(text) : run(false)) || (readingsDiffer && run(true));
  };
}

function compileWithRe2(source: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return undefined;
  }
}

/** How JavaScript writes what Python and Java write otherwise. */
const RESPELLED = new Map(
  Object.entries({ "\\A": "^", "\\Z": "$", "\\z": "$", "(?P<": "(?<", "(?>": "(?:", "{,": "{0," }),
);

function parse(source: string): AST.Pattern | undefined {
  const standard = source.replace(
    /\\.|\(\?P<|\(\?>|\{,(?=\d+\})|\(\?P=(\w+)\)/gsu,
    (token, group?: string) => {
      if (group) return `\\k<${group}>`;
      // With Unicode on, JavaScript refuses a needless escape such as `\_`.
      if (/^\\[ -/:-@[-`{-~]/.test(token)) return `\\x${token.charCodeAt(1).toString(16)}`;
      return RESPELLED.get(token) ?? token;
    },
  );
  if (/\[:\^?[a-z]+:\]/.test(standard)) return undefined;
  // Without Unicode it takes more, such as `[\w-.]`, but would read an unknown `\h` or `\p{L}` as plain letters.
  const modes = /\\(?![bBdDsSwWfnrtvxuk])[a-zA-Z]/.test(standard) ? [true] : [true, false];
  for (const unicode of modes) {
    try {
      return new RegExpParser({ ecmaVersion: 2024 }).parsePattern(standard, 0, standard.length, { unicode });
    } catch {}
  }
  return undefined;
}
