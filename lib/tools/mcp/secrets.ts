import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { isCredential } from "../../base/secret-names.ts";

/** A name and its value inside a text: `?key=…`, `Password=…;`, `Authorization: Bearer …` or JSON, but no `host:port`. */
const PAIR = /(?<![\w./@-])([\w.-]+)"?(?:=|:(?!\d{1,5}\b)) *"?(?=((?:Bearer +|Basic +)?[^\s"&;]+))/gi;
const ADDRESS = /([a-z][\w+]*):\/\/(?:([^\s:/]*)(?::([^\s/]*))?@)?[^\s/?"]*([^\s"]*)/gi;
/** What an option such as `--auth` may be set to. */
const MODE = /^(?:true|false|none|null|auto|enabled|disabled|required|optional|basic|bearer|token|oauth2?)$/i;

/** The secrets among a server's headers or variables, and in its address or arguments. */
export function secretsIn(named: Record<string, string>, args: readonly string[]): string[] {
  const pairs = Object.entries(named);
  for (const [index, arg] of args.entries()) {
    const [, option, inline] = /^-+(?!-|no-)([\w.-]+)(?:=(.*))?$/s.exec(arg) ?? [];
    const value = inline ?? args[index + 1]?.replace(/^--.*/s, "");
    if (option && value) pairs.push([option, value]);
  }
  const texts = [...Object.values(named), ...args];
  for (const text of texts) {
    for (const [, name = "", value = ""] of text.matchAll(PAIR)) pairs.push([name, value]);
  }
  return pairs
    .filter(([name, value]) => isSecret(name, value))
    .map(([, value]) => value.replace(/^(?:Bearer|Basic) +/i, ""))
    .concat(texts.flatMap(secretsInAddresses))
    .flatMap((secret) => [secret, percentDecoded(secret)]);
}

function isSecret(name: string, value: string): boolean {
  // `PROJECT_KEY=SHOP` names a project.
  if (/(?:project|space|primary).?keys?$/i.test(name)) return looksRandom(value);
  if (!isCredential(name) && !/[a-z]key$/i.test(name)) return false;
  // A key in Base64 may begin with a slash too, so an absolute path must exist.
  const isPath = /^(?:~|\.\.?)[\\/]/.test(value) || (isAbsolute(value) && existsSync(value));
  return !isPath && !MODE.test(value);
}

function secretsInAddresses(text: string): string[] {
  return [...text.matchAll(ADDRESS)].flatMap(([, scheme = "", user = "", password, rest = ""]) => {
    const parts = /^(?:http|ws)/i.test(scheme) ? rest.split(/[/?&=#]/) : [];
    const tokens = [user, ...parts].filter(looksRandom);
    if (!password) return tokens;
    // Hiding the password of `postgres:postgres@` by itself would hide an ordinary word everywhere.
    return [...tokens, password === user || scheme.startsWith(password) ? `${user}:${password}` : password];
  });
}

/** A UUID, 12 letters and digits in a row, or 20 characters in both cases; not `v1beta1` or `my-project-2026`. */
function looksRandom(text: string): boolean {
  const isMixed = (run: string) => /\d/.test(run) && /[a-z]/i.test(run);
  return (
    /[\da-f]{8}(?:-[\da-f]{4}){3}-/i.test(text) ||
    (text.match(/[a-z\d]{12,}/gi) ?? []).some(isMixed) ||
    (text.length >= 20 && /[a-z]/.test(text) && /[A-Z]{2}/.test(text) && !text.includes("."))
  );
}
