import { seededRandom } from "../../base/random.ts";
import { CODE_FAULTS, type CodeFaultKind } from "../../events/faults.ts";
import type { DueFault } from "../../run/propose.ts";
import { wrongName } from "../../simulation/faults/names.ts";
import { isIdentifier } from "./python/identifiers.ts";
import { asReply, codeIn } from "./python/reply.ts";
import type { ToolModule } from "./python/tree.ts";

type Damage = (code: string, fault: DueFault, modules: readonly ToolModule[]) => string;

const PROSE =
  "I'll help you with that. First I will look through the tools, and then I'll report what I find.";
const RESULT = /(?<![\w."'])_?result\b(?!["'])/g;

const DAMAGES: Record<Exclude<CodeFaultKind, "prose">, Damage> = {
  "invented-import": inventImport,
  "syntax-error": (code) => code.replace(/^(\s*_?result = )|(?![\s\S])/m, "$1("),
  "blocked-import": (code) => `import subprocess\n${code}`,
  exception: (code) => `index = open("./servers/index.json").read()\n${code}`,
  "endless-loop": (code) => `while True:\n    pass\n\n${code}`,
  "no-result": (code) => code.replace(RESULT, renamed),
  "none-result": (code) => `${code.replace(RESULT, renamed)}\n_result = None`,
  "printed-result": (code) => `${code.replace(RESULT, renamed)}\nprint(${renamed(resultName(code))})`,
  "odd-result": (code) => `${code}\n_result = {str(${resultName(code)})}`,
};

/** A reply with a fault in its code, or `undefined` when it has no code that sets a result. */
export function damageCode(
  reply: string,
  fault: DueFault,
  modules: readonly ToolModule[],
): string | undefined {
  const code = codeIn(reply);
  if (!(fault.kind in CODE_FAULTS) || !/\b_?result\s*[:=]/.test(code)) return undefined;
  const kind = fault.kind as CodeFaultKind;
  return kind === "prose" ? PROSE : asReply(DAMAGES[kind](code, fault, modules));
}

function resultName(code: string): string {
  return /\b_result\b/.test(code) ? "_result" : "result";
}

function renamed(name: string): string {
  return name === "_result" ? "answer" : "outcome";
}

function inventImport(
  code: string,
  { name: preferred, seed }: DueFault,
  modules: readonly ToolModule[],
): string {
  const name = /^from servers\.[\w.]+ import (\w+)/m.exec(code)?.[1];
  const tools = modules.map((module) => ({ name: module.name }));
  const wrong = name && wrongName("synonym", name, tools, seededRandom(seed, name), preferred);
  if (!name || !wrong || !isIdentifier(wrong)) return `from servers.registry import list_all_tools\n${code}`;
  return code.replace(new RegExp(`(?<!servers\\.)\\b${name}\\b`, "g"), wrong);
}
