import { RE2JS } from "re2js";

export type CompiledPattern = { ok: true; regex: RE2JS } | { ok: false; error: string };

/** Compiles an intent pattern: case-insensitive, on RE2, so that matching takes linear time. */
export function compilePattern(source: string): CompiledPattern {
  try {
    return { ok: true, regex: RE2JS.compile(source, RE2JS.CASE_INSENSITIVE) };
  } catch (error) {
    const cause = /\(\?<?[=!]|\\[1-9]/.test(source)
      ? "RE2 has no lookaround or backreferences"
      : (error as Error).message.replace(/^error parsing regexp: /, "");
    return { ok: false, error: `Invalid pattern '${source}': ${cause}` };
  }
}

/** Compiles a JSON Schema `pattern`, or gives `undefined` for one that RE2 cannot run. */
export function compileSchemaPattern(source: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source));
  } catch {
    return undefined;
  }
}
