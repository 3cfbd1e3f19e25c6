import { BookmarkPlus } from "lucide-react";
import { useMemo } from "react";
import { plural } from "@/lib/base/text.ts";
import { closestRule } from "@/lib/validator/intents/scores.ts";
import { asExample } from "@/lib/workspace/intent-examples.ts";
import { useEmbedderAction } from "../../data/embeddings.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { IntentScores } from "../../timeline/intent-scores.tsx";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { ChipRow, PatternChip } from "../chips.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { allowedBy } from "./editing/allowed-tools.ts";
import { addExample, putTest } from "./editing/changes.ts";
import { matchesOf, type RuleMatch, type Segment, segmentsOf } from "./editing/matching.ts";
import { exampleLines } from "./editing/rule-draft.ts";
import { SavedMessages } from "./saved-messages.tsx";
import type { Analysis } from "./use-analysis.ts";
import { openRule, type RuleDrafts } from "./use-rule-drafts.ts";
import { useScorer } from "./use-scoring.ts";

const MOST_SHADOWED = 8;

type Props = { drafts: RuleDrafts; analysis: Analysis; apply: Apply };

export function Tester({ drafts: { workspace, open, write }, analysis, apply }: Props) {
  const { liveRules, matchers, results, names, policy, draftRule } = analysis;
  const [message = "", setMessage] = useStoredState<string>("session", `intent-tester:${workspace.id}`);
  const messages = useMemo(() => (message ? [message] : []), [message]);
  const matches = useMemo(() => (message ? matchesOf(liveRules, message) : []), [liveRules, message]);
  const { scorer, error } = useScorer(workspace.id, matchers, policy, messages);
  const scores = useMemo(() => scorer?.(message), [scorer, message]);
  const retry = useEmbedderAction(workspace.id);

  const [byPattern, ...shadowed] = matches;
  const closest = byPattern ? undefined : closestRule(scores ?? [], policy.exampleThreshold);
  const index = liveRules.findIndex(({ name }) => name === closest);
  const rule = liveRules[index];
  const winner = byPattern ?? (rule && { rule, index, patterns: [], spans: [] });
  const isKnown = byPattern !== undefined || scores !== undefined;
  const allowed = winner ? [...allowedBy(winner.rule, names)] : [];

  /** The rule that is being edited gets it in its draft. */
  function teach(name: string, example: string): void {
    if (open && draftRule && (name === draftRule.name || name === open.base?.name))
      write({
        ...open,
        examples: `${exampleLines(open)}\n${asExample(example).replace(/\s+/g, " ")}`.trim(),
      });
    else apply(addExample(name, example), `Added an example to '${name}'.`);
  }

  /** What a rule is called where it is saved. A new one is not saved under any name. */
  const savedName = (name: string | null) => (name === draftRule?.name ? open?.base?.name : name);
  const intent = savedName(winner?.rule.name ?? null);
  const isSaved =
    isKnown && workspace.intentTests.some((test) => test.message === message && test.intent === intent);
  const line = (match: RuleMatch) => (
    <MatchLine
      key={match.index}
      match={match}
      wins={match === winner}
      onOpen={() => openRule(savedName(match.rule.name) ?? undefined)}
    />
  );

  return (
    <>
      <Section
        title="Try a message"
        aside={draftRule && <Badge tone="accent">With your unsaved changes</Badge>}
        className="gap-2.5! border-b p-4"
      >
        <HighlightedInput message={message} segments={segmentsOf(message, matches)} onChange={setMessage} />
        <div role="status" aria-label="Result" className="flex flex-col gap-2.5">
          {message === "" && (
            <p className="text-xs text-muted">
              The first rule with a matching keyword or pattern wins. Without one, the rule whose examples are
              closest does.
            </p>
          )}
          {message !== "" && !isKnown && !error && (
            <p className="text-muted">Waiting for the embedding model…</p>
          )}
          {isKnown && !winner && (
            <p>
              <span className="font-medium">No rule matches.</span>{" "}
              <span className="text-muted">
                {policy.unmatchedIntent === "allow" ? "Every tool is allowed" : "No tool is allowed"}, unless
                it follows up on a message that had an intent.
              </span>
            </p>
          )}
          {winner && (
            <div className="flex flex-col gap-1.5 rounded-lg border p-2.5">
              {line(winner)}
              <p className="mt-1 text-xs text-muted">
                Allows {plural(allowed.length, "tool")}. Any other{" "}
                {winner.rule.onViolation === "retry" ? "is sent back for a retry" : "aborts the run"}.
              </p>
              {allowed.length > 0 && <ChipRow items={allowed} most={12} />}
            </div>
          )}
          {shadowed.length > 0 && (
            <div className="flex flex-col gap-2.5 px-[11px]">
              {shadowed.slice(0, MOST_SHADOWED).map(line)}
              {shadowed.length > MOST_SHADOWED && (
                <p className="text-xs text-muted">
                  and {plural(shadowed.length - MOST_SHADOWED, "more rule")}
                </p>
              )}
            </div>
          )}
        </div>
        <ErrorNotice
          error={error ?? analysis.error}
          action={
            <Button small busy={retry.isPending} onClick={() => retry.mutate("fetch")}>
              Try again
            </Button>
          }
        />
        {scores && message.trim() !== "" && (
          <IntentScores
            scores={scores}
            threshold={policy.exampleThreshold}
            winner={closest}
            teaching={
              byPattern ? undefined : { message, rules: liveRules, onAdd: (name) => teach(name, message) }
            }
          />
        )}
        {byPattern && scores?.[0] && (
          <p className="text-xs text-muted">A keyword or pattern wins, whatever the scores.</p>
        )}
        {message.trim() !== "" && (
          <Button
            small
            icon={BookmarkPlus}
            disabled={isSaved || !isKnown || intent === undefined}
            onClick={() => apply(putTest({ message, intent: intent ?? null }))}
            className="self-start"
          >
            {isSaved
              ? "Saved as a test"
              : intent === undefined
                ? "Save the new rule first"
                : "Save as a test"}
          </Button>
        )}
        {winner && message.trim() !== "" && (
          <Button
            small
            variant="ghost"
            icon={BookmarkPlus}
            disabled={workspace.intentTests.some((test) => test.message === message && test.intent === null)}
            onClick={() => apply(putTest({ message, intent: null }))}
            className="self-start"
          >
            Should have no intent
          </Button>
        )}
      </Section>
      <SavedMessages
        results={results}
        workspace={workspace}
        shown={message}
        onShow={setMessage}
        onAddExample={teach}
        apply={apply}
      />
    </>
  );
}

function MatchLine({ match, wins, onOpen }: { match: RuleMatch; wins: boolean; onOpen(): void }) {
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <div className="flex items-center gap-2">
        <button
          type="button"
          onClick={onOpen}
          className="truncate rounded font-mono font-semibold hover:text-accent"
        >
          {match.rule.name}
        </button>
        <Badge tone={wins ? "accent" : "warn"}>{wins ? "Wins" : "Shadowed"}</Badge>
        <span className="ml-auto shrink-0 text-xs text-muted">Rule {match.index + 1}</span>
      </div>
      <ChipRow
        items={match.patterns}
        most={4}
        empty="By its examples"
        chip={(source) => <PatternChip source={source} />}
      />
    </div>
  );
}

const TEXT = "col-start-1 row-start-1 min-w-0 px-2.5 py-2 text-base whitespace-pre-wrap wrap-anywhere";
const MARKS = {
  winner: "rounded-t-xs bg-accent/20 text-transparent shadow-[0_2px_var(--color-accent)]",
  shadowed: "rounded-t-xs border-b-2 border-dotted border-warn bg-warn-soft text-transparent",
};

type InputProps = { message: string; segments: Segment[]; onChange(message: string): void };

/** A text area over an unseen copy of its text, which carries the marks and sets the height. */
function HighlightedInput({ message, segments, onChange }: InputProps) {
  return (
    <div className="max-h-60 overflow-y-auto rounded-md border bg-surface -outline-offset-1 outline-accent hover:border-line-strong has-focus-visible:outline-2">
      <div className="grid min-h-16">
        <div aria-hidden className={`${TEXT} text-transparent`}>
          {segments.map(({ start, text, mark }) =>
            mark ? (
              <mark key={start} data-mark={mark} className={MARKS[mark]}>
                {text}
              </mark>
            ) : (
              text
            ),
          )}
          {"\n"}
        </div>
        <textarea
          aria-label="Message to test"
          placeholder="Type what a user might ask"
          rows={1}
          value={message}
          onChange={(event) => onChange(event.target.value)}
          className={`${TEXT} resize-none overflow-hidden outline-none placeholder:text-muted/80`}
        />
      </div>
    </div>
  );
}
