import { setOf } from "../../../base/text.ts";
import { segmentsOf } from "./clean-name.ts";
import { analyzeWord, type Word } from "./lexicon.ts";
import type { ParsedName } from "./parse-name.ts";
import type { Profile } from "./profile.ts";
import { editDistance } from "./spelling.ts";
import { PRODUCTS, VENDORS } from "./vocabulary/products.ts";

const products = setOf([PRODUCTS, ...Object.entries(VENDORS).flat()].join(" "));

const productsAmong = (words: readonly Word[]): string[] =>
  words.map(({ text }) => text).filter((text) => products.has(text));

const sells = (vendor: string, product: string): boolean =>
  Object.hasOwn(VENDORS, vendor) && setOf(VENDORS[vendor] as string).has(product);

/** The words that tell which server `mcp__SERVER__tool` means. An id or a word such as `server` tells nothing. */
function serverOf(name: string): Word[] {
  const server = /^mcp__(.+?)__./.exec(name)?.[1] ?? "";
  if (/[\da-f]{8}/.test(server)) return [];
  const words = segmentsOf(server).flat().map(analyzeWord);
  return words.filter(({ isLight, isGeneral, isStop }) => !isLight && !isGeneral && !isStop);
}

/** Synonyms, a vendor and its product, a typo, or a short form: `gh` and `hub` for `github`. */
function areVariants(a: Word, b: Word): boolean {
  const [short, long] = a.text.length < b.text.length ? [a.text, b.text] : [b.text, a.text];
  if (sells(short, long) || sells(long, short) || long.includes(short)) return true;
  if (products.has(short) && products.has(long)) return false;
  const kept = [...long].reduce((count, letter) => count + Number(letter === short[count]), 0);
  return (
    a.key === b.key || (short[0] === long[0] && kept === short.length) || editDistance(short, long, 1) <= 1
  );
}

/**
 * Tells whether a tool belongs to another product or MCP server than a call names. Both must name one, so a
 * prefix that only one of them has is harmless.
 */
export function otherProductTest(
  name: string,
  called: ParsedName,
): (toolName: string, profile: Profile) => boolean {
  const said = [...called.scope, ...called.words];
  const named = productsAmong(said);
  const server = serverOf(name);
  if (named.length === 0 && server.length === 0) return () => false;
  const share = (some: readonly Word[], others: readonly Word[]): boolean =>
    some.some((word) => others.some((other) => !other.isStop && areVariants(word, other)));

  return (toolName, { scope, words, described }) => {
    const all = [...scope, ...words, ...described];
    const own = productsAmong(all);
    if (named.length > 0 && own.length > 0) return !share(named.map(analyzeWord), own.map(analyzeWord));
    const ownServer = server.length > 0 ? serverOf(toolName) : [];
    return ownServer.length > 0 && !share(server, [...ownServer, ...all]) && !share(ownServer, said);
  };
}
