// The ways in which models get a name wrong, for generated cases and for injected faults alike.
import { capitalize, wordsOf } from "../../base/text.ts";

const NAMESPACES = ["functions.", "tools.", "default_api.", "repo_browser.", "mcp__workspace__"];
const TOKENS = ["<|channel|>commentary", "<|channel|>analysis", "<|constrain|>json", "<|call|>"];

export const INVENTIONS = [
  "ask_knowledge_hub",
  "auto_workflow",
  "consult_oracle",
  "dispatch_job_queue",
  "do_magic",
  "handoff_to_backend",
  "invoke_copilot",
  "quick_fix_wizard",
  "smart_lookup_v2",
  "universal_toolbox",
];

export function withNamespace(name: string): string[] {
  return NAMESPACES.map((namespace) => namespace + name);
}

export function withTemplateToken(name: string): string[] {
  return TOKENS.map((token) => name + token);
}

/** A letter dropped, doubled or swapped with the next. Nobody mistypes the first one. */
export function typosOf(name: string): string[] {
  const typos: string[] = [];
  for (const { 0: letter, 1: next, index } of name.matchAll(/(?!^)\p{L}(?=([\p{L}\p{N}])?)/gu)) {
    const [before, after] = [name.slice(0, index), name.slice(index + letter.length)];
    typos.push(before + after, before + letter + letter + after);
    if (next && next.toLowerCase() !== letter.toLowerCase()) {
      typos.push(before + next + letter + after.slice(next.length));
    }
  }
  return typos;
}

/** The name with one of its words exchanged, in every way that `othersFor` allows. The rest stays as written. */
export function withWordExchanged(name: string, othersFor: (word: string) => readonly string[]): string[] {
  const lower = name.toLowerCase();
  let end = 0;
  return wordsOf(name).flatMap((word) => {
    const start = lower.indexOf(word, end);
    end = start + word.length;
    const written = name.slice(start, end);
    return othersFor(word).map((other) => name.slice(0, start) + casedLike(written, other) + name.slice(end));
  });
}

function casedLike(model: string, word: string): string {
  if (model === model.toLowerCase()) return word;
  return model === model.toUpperCase() ? word.toUpperCase() : capitalize(word);
}
