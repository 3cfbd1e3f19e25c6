import { RE2JS } from "re2js";

type CompiledPattern = { ok: true; regex: RE2JS } | { ok: false; error: string };

const MOST_CACHED = 10_000;
/** Every save, run and keystroke in the editor goes through all of a workspace's patterns. */
const cache = new Map<string, CompiledPattern>();

/** Compiles an intent pattern: case-insensitive, on RE2, so that matching takes linear time. */
export function compilePattern(source: string): CompiledPattern {
  const pattern = cache.get(source) ?? compileAfresh(source);
  if (cache.size >= MOST_CACHED) cache.clear();
  cache.set(source, pattern);
  return pattern;
}

function compileAfresh(source: string): CompiledPattern {
  try {
    return { ok: true, regex: RE2JS.compile(source, RE2JS.CASE_INSENSITIVE) };
  } catch (error) {
    const cause = /\(\?<?[=!]|\\[1-9]/.test(source)
      ? "RE2 has no lookaround or backreferences"
      : (error as Error).message.replace(/^error parsing regexp: |\(\?i\)/g, "");
    return { ok: false, error: `Invalid pattern '${source}': ${cause}` };
  }
}
