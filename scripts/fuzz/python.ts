import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { mapExactNumbers } from "../../lib/base/json/exact.ts";
import { readLoose } from "../../lib/base/json/loose.ts";
import { canonicalJson } from "../../lib/base/json/value.ts";
import { choices, jsonObject, mutated, spell, type Targets } from "./inputs.ts";

const PROGRAM = `
import ast, json, sys
for line in sys.stdin:
    try: print(json.dumps([ast.literal_eval(json.loads(line))], allow_nan=False), flush=True)
    except Exception: print("[]", flush=True)
`;

const literal = fc.tuple(jsonObject, choices).map(([value, picks]) => spell(value, "python", picks));

/** Holds the reader against Python's own. It rejects when there is no `python3`. */
export async function startPython(): Promise<{ targets: Targets; stop(): void }> {
  const child = spawn("python3", ["-X", "utf8", "-W", "ignore", "-c", PROGRAM], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  const agrees = fc.asyncProperty(fc.oneof(literal, mutated(literal)), async (text) => {
    const ours = readLoose(text);
    // Where the two languages differ, as on `\/` and `\1`, the text is read as JSON on purpose.
    if (!ours.ok || ours.end < text.length || ours.slips.has("lone-backslash") || text.includes("\\/"))
      return;
    child.stdin.write(`${JSON.stringify(text)}\n`);
    const theirs: unknown[] = JSON.parse((await lines.next()).value);
    if (theirs.length > 0)
      assert.equal(canonicalJson(mapExactNumbers(ours.value, Number)), canonicalJson(theirs[0]));
  });
  return { targets: { "agrees with ast.literal_eval": agrees }, stop: () => child.stdin.end() };
}
