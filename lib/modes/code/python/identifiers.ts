import { countEach } from "../../../base/collections.ts";

const KEYWORDS = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

const MOST_CHARACTERS = 100;

export function isIdentifier(name: string): boolean {
  return nearest(name) === name;
}

/**
 * A Python identifier for each name. If `a-b` and `a_b` both exist, `a_b` keeps its name and `a-b` gets a
 * hash of its own name as a suffix, so the order of the names has no effect.
 */
export function identifiersFor(names: Iterable<string>): Map<string, string> {
  const wanted = new Map([...names].sort().map((name) => [name, nearest(name)]));
  const claims = countEach(wanted.values());

  for (const [name, plain] of wanted) {
    if (plain === name || claims.get(plain) === 1) continue;
    let distinct = `${plain}_${hashOf(name)}`;
    while (claims.has(distinct)) distinct += "_";
    claims.set(distinct, 1);
    wanted.set(name, distinct);
  }
  return wanted;
}

function nearest(name: string): string {
  const word = name.normalize("NFKD").replace(/\p{M}/gu, "").replace(/\W+/g, "_").slice(0, MOST_CHARACTERS);
  // Code that lists modules skips those that begin with an underscore.
  if (!/^[a-z]/i.test(word)) return `x${word}`;
  return KEYWORDS.has(word) ? `${word}_` : word;
}

/** FNV-1a, because a browser's built-in hashes are asynchronous. */
function hashOf(name: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
}
