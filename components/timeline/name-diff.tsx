import { diffArrays, diffChars } from "diff";
import { LIMITS } from "@/lib/base/limits.ts";
import { clip, squash } from "@/lib/base/text.ts";

const TYPO_LETTERS = 3;

/** Two names or values, one above the other, with the characters that only one of them has marked. */
export function NameDiff({ called, tool, label = "tool" }: { called: string; tool: string; label?: string }) {
  const changes = differences(clip(called, LIMITS.scoredNameLength), tool).map((change, key) => ({
    ...change,
    key,
  }));
  return (
    <dl
      aria-label="Character diff"
      className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-0.5 text-xs"
    >
      <dt className="text-muted">called</dt>
      <dd className="font-mono text-sm wrap-anywhere">
        {changes.map(({ key, value, added, removed }) =>
          removed ? (
            <del key={key} className="rounded-xs bg-bad-soft text-bad">
              {value}
            </del>
          ) : (
            !added && value
          ),
        )}
      </dd>
      <dt className="text-muted">{label}</dt>
      <dd className="font-mono text-sm wrap-anywhere">
        {changes.map(({ key, value, added, removed }) =>
          added ? (
            <ins key={key} className="rounded-xs bg-ok-soft font-semibold text-ok underline-offset-2">
              {value}
            </ins>
          ) : (
            !removed && value
          ),
        )}
      </dd>
    </dl>
  );
}

/** Between unlike names, shared letters are chance and make confetti, so those are compared word by word. */
function differences(called: string, tool: string): { value: string; added: boolean; removed: boolean }[] {
  const changes = diffChars(squash(called), squash(tool)).filter(({ added, removed }) => added || removed);
  const letters = changes.reduce((sum, { count }) => sum + count, 0);
  if (changes.length === 1 || letters <= TYPO_LETTERS) return diffChars(called, tool);
  const pieces = (name: string): string[] => name.split(/(?<=[^\p{L}])|(?=[^\p{Ll}])/u);
  return diffArrays(pieces(called), pieces(tool)).map((change) => ({
    ...change,
    value: change.value.join(""),
  }));
}
