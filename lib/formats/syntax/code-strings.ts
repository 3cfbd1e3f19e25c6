const COMMENT_OR_OPENING = /#[^\n]*|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|(?:\b([rRuUfF]))?("""|'''|["'`])/g;
/** What leads from one string to the next in `"a" + "b"` or `("a" "b")`, up to its opening quote. */
const JOINER = /\s*(?:(?:\\|#[^\n]*)\n\s*){0,20}(\+\s*)?([rRuUfF]?)("""|'''|["'`])/y;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|U000([\da-f]{5})|([\s\S]))/gi;
const CONTROL_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", "\n": "" };

type Literal = { value: string; end: number };

/**
 * Rewrites the strings of Python or JavaScript as JSON strings: triple-quoted, raw and template strings, and
 * strings that are joined across lines. One that interpolates is left as it is. Line numbers are kept.
 */
export function withJsonStrings(code: string): string {
  let result = "";
  let from = 0;
  const finder = new RegExp(COMMENT_OR_OPENING);
  for (let match = finder.exec(code); match; match = finder.exec(code)) {
    const [, prefix = "", quote] = match;
    const literal = quote ? joinedLiteral(code, finder.lastIndex, prefix, quote) : undefined;
    // The reader will stop at this string, so what follows it does not matter.
    if (quote && !literal) break;
    if (!literal) continue;
    result += withPlainSpaces(code.slice(from, match.index)) + JSON.stringify(literal.value);
    result += code.slice(match.index, literal.end).replace(/[^\n]+/g, "");
    from = literal.end;
    finder.lastIndex = from;
  }
  return result + withPlainSpaces(code.slice(from));
}

/** Code that is copied from a web page is often indented with no-break spaces. */
export function withPlainSpaces(code: string): string {
  return code.replace(/[\u00a0\u2002-\u200b\u202f]/g, " ");
}

function joinedLiteral(code: string, start: number, prefix: string, quote: string): Literal | undefined {
  let whole = literalAt(code, start, prefix, quote);
  // Python joins `("a" "b")` and `key: "a" "b"`. Elsewhere, as in `["a" "b"]`, a comma was more likely forgotten.
  const mayAdjoin = /[(:]\s*$/.test(
    code.slice(Math.max(0, start - 200), start - prefix.length - quote.length),
  );
  while (whole) {
    JOINER.lastIndex = whole.end;
    const [joiner, plus, nextPrefix = "", nextQuote = ""] = JOINER.exec(code) ?? [];
    const next = joiner && (plus || mayAdjoin) && literalAt(code, JOINER.lastIndex, nextPrefix, nextQuote);
    if (!next || code[next.end] === ":") break;
    whole = { value: whole.value + next.value, end: next.end };
  }
  return whole;
}

function literalAt(code: string, start: number, prefix: string, quote: string): Literal | undefined {
  const isOneLine = quote === '"' || quote === "'";
  let end = start;
  while (!code.startsWith(quote, end)) {
    if (end >= code.length || (isOneLine && code[end] === "\n")) return undefined;
    end += code[end] === "\\" ? 2 : 1;
  }
  const body = code.slice(start, end);
  const interpolates = /f/i.test(prefix) ? /[{}]/.test(body) : quote === "`" && body.includes("${");
  if (interpolates) return undefined;
  return { value: /r/i.test(prefix) ? body : unescaped(body), end: end + quote.length };
}

function unescaped(body: string): string {
  return body.replace(ESCAPE, (sequence, byte, unit, braced, long, letter) => {
    const hex = byte ?? unit ?? braced ?? long;
    if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
    return CONTROL_ESCAPES[letter] ?? (/[\\'"`]/.test(letter) ? letter : sequence);
  });
}
