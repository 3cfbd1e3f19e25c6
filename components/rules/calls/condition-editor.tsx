import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { useMemo } from "react";
import { MOST_CHARACTERS } from "@/lib/validator/rules/syntax.ts";
import { CodeEditor } from "../../ui/code-editor.tsx";
import { completionsAfter } from "./editing/completions.ts";
import type { Parameter } from "./editing/parameters.ts";
import type { Problem, Scope } from "./editing/problems.ts";

const TOKENS: [pattern: RegExp, style: string | null][] = [
  [/^\/\/.*/, "comment"],
  [/^(["'])(?:\\.|[^\\])*?(?:\1|$)/, "string.special"],
  [/^(?:\d[\w.]*|(?:true|false|null)\b)/, "number"],
  [/^(?:tool|args|intent|calls|in)\b/, "keyword"],
  [/^\.?\w+|^./, null],
];

const CEL = StreamLanguage.define({
  token: (stream) => TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
});

type Props = {
  when: string;
  problems: readonly Problem[];
  parameters: readonly Parameter[];
  scope: Scope;
  onChange(when: string): void;
};

export default function ConditionEditor({ when, problems, parameters, scope, onChange }: Props) {
  const language = useMemo(() => {
    function complete({ state, pos, explicit }: CompletionContext) {
      const before = state.sliceDoc(0, pos);
      if (pos > MOST_CHARACTERS) return null;
      const found = completionsAfter(before, parameters, scope);
      // Unasked, it waits for a letter, a dot or an opening quote.
      const hasBegun = found.from < pos || /\.$|[\s=[,]["']$/.test(before);
      return explicit || hasBegun ? found : null;
    }
    return [CEL, autocompletion({ override: [complete], icons: false })];
  }, [parameters, scope]);

  return (
    <CodeEditor
      isShort
      label="Condition"
      text={when}
      placeholder="args.amount > 500"
      language={language}
      diagnostics={problems}
      onChange={onChange}
    />
  );
}
