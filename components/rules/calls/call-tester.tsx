import clsx from "clsx";
import { BookmarkPlus } from "lucide-react";
import { isSame } from "@/lib/base/json/value.ts";
import { LIMITS } from "@/lib/base/limits.ts";
import { plural } from "@/lib/base/text.ts";
import type { RuleFinding, RuleTrial } from "@/lib/contract/rule-trial.ts";
import type { RuleOutcome, TestCall } from "@/lib/workspace/schema.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { Badge, TONES } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { InlineCode } from "../../ui/inline-code.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { CallFields, starterCall } from "./call-fields.tsx";
import { isSameOutcome, putExample } from "./editing/changes.ts";
import { coveredBy } from "./editing/problems.ts";
import { OUTCOMES } from "./outcomes.tsx";
import { SavedExamples } from "./saved-examples.tsx";
import { openCallRule } from "./use-call-rule-draft.ts";
import { useTrials } from "./use-trials.ts";
import type { ViewProps } from "./view-props.ts";

const MOST_FINDINGS = 30;
const MOST_PARTS_UNFOLDED = 3;

export function CallTester({ draft, scope, examples, apply }: ViewProps) {
  const { workspace, live, isLive } = draft;
  const [typed, setCall] = useStoredState<TestCall>("session", `call-tester:${workspace.id}`);
  // Until something is typed, it offers a call to a tool of the open rule, or of the first.
  const inFocus = draft.isOpen ? draft.rule : workspace.rules[0];
  const offered = (inFocus && coveredBy(inFocus, scope)[0]) ?? scope.tools[0];
  const call = typed ?? starterCall(offered?.name ?? "", scope);
  const {
    data: [trial] = [],
    error,
    isPlaceholderData,
  } = useTrials(workspace, { rules: live.rules, calls: call.name ? [call] : [], explain: true });

  /** What a rule is called where it is saved. A new one is not saved under any name. */
  const savedName = (name: string | undefined) =>
    isLive && name === draft.rule.name ? draft.current?.name : name;
  const isUnsaved = ({ rule }: RuleOutcome): boolean => rule !== undefined && savedName(rule) === undefined;
  const expect = (call: TestCall, { outcome, rule }: RuleOutcome) =>
    apply(putExample({ call, outcome, rule: savedName(rule) }));

  const example = live.ruleTests.find((test) => isSame(test.call, call));
  const isSaved = example && trial && isSameOutcome(example, trial);
  const isFull = !example && live.ruleTests.length >= LIMITS.ruleTests;
  const obstacle =
    (isSaved && "Saved as an example") ||
    (trial && isUnsaved(trial) && "Save the new rule first") ||
    (isFull && `At most ${plural(LIMITS.ruleTests, "example")}`);

  return (
    <>
      <Section
        title="Try a call"
        aside={isLive && <Badge tone="accent">With your unsaved changes</Badge>}
        className="gap-2.5! border-b p-4"
      >
        {call.name ? (
          <CallFields call={call} scope={scope} onChange={setCall} />
        ) : (
          <p className="text-xs text-muted">Add a tool to the Catalog, and try calls to it here.</p>
        )}
        {draft.isOpen && draft.isDirty && !isLive && (
          <p className="text-xs text-warn">Your changes are left out until the rule is complete.</p>
        )}
        <ErrorNotice error={error} />
        <div
          role="status"
          aria-label="Result"
          aria-busy={isPlaceholderData}
          className="flex flex-col gap-2.5 empty:hidden"
        >
          {trial && <TrialView trial={trial} onOpen={(name) => openCallRule(savedName(name))} />}
        </div>
        {trial && (
          <Button
            small
            icon={BookmarkPlus}
            disabled={Boolean(obstacle) || isPlaceholderData}
            onClick={() => expect(call, trial)}
            className="self-start"
          >
            {obstacle || (example ? "Expect this result" : "Save as an example")}
          </Button>
        )}
      </Section>
      <SavedExamples examples={examples} shown={call} onShow={setCall} apply={apply} />
    </>
  );
}

function TrialView({ trial, onOpen }: { trial: RuleTrial; onOpen(rule: string): void }) {
  const { outcome, rule, feedback, repairs } = trial;
  const { result, tone, icon: Icon } = OUTCOMES[outcome];
  const rank = ({ name, result }: RuleFinding): number => (name === rule ? 0 : result === "passes" ? 2 : 1);
  const findings = trial.findings.toSorted((one, other) => rank(one) - rank(other));
  return (
    <>
      <p
        className={clsx(
          "flex flex-wrap items-center gap-x-2 rounded-lg px-3 py-2 font-semibold",
          TONES[tone],
        )}
      >
        <Icon aria-hidden />
        {result}
        {outcome === "run" && (
          <span className="ml-auto text-xs font-normal">
            {findings.length > 0 ? "No rule matches" : "No rule covers this tool"}
          </span>
        )}
      </p>
      {feedback !== undefined && (
        <div className="flex flex-col gap-1">
          <p className="text-xs font-medium">{FEEDBACK_TITLES[outcome] ?? "The model is told"}</p>
          <CodeBlock text={feedback} label="the feedback" />
        </div>
      )}
      {[...new Set(repairs)].map((repair) => (
        <p key={repair} className="text-xs wrap-anywhere text-muted">
          Repaired first: {repair}
        </p>
      ))}
      {findings.slice(0, MOST_FINDINGS).map((finding) => (
        <Finding
          key={finding.name}
          finding={finding}
          wins={finding.name === rule}
          onOpen={() => onOpen(finding.name)}
        />
      ))}
      {findings.length > MOST_FINDINGS && (
        <p className="text-xs text-muted">and {plural(findings.length - MOST_FINDINGS, "more rule")}</p>
      )}
    </>
  );
}

const FEEDBACK_TITLES: Partial<Record<RuleTrial["outcome"], string>> = {
  ask: "With nobody to ask, the model is told",
  abort: "The reason given",
};

function Finding({ finding, wins, onOpen }: { finding: RuleFinding; wins: boolean; onOpen(): void }) {
  const { name, result, error, parts } = finding;
  const values = (
    <dl className="flex flex-col gap-1 font-mono text-2xs leading-4">
      {parts.map(({ text, value }) => (
        <div key={`${text} ${value}`} className="flex flex-wrap justify-between gap-x-3 wrap-anywhere">
          <dt className="min-w-0 text-muted">{text}</dt>
          <dd className={clsx("ml-auto min-w-0", value === "true" && "font-semibold text-accent")}>
            {value}
          </dd>
        </div>
      ))}
    </dl>
  );
  return (
    <section
      aria-label={name}
      className={clsx("flex min-w-0 flex-col gap-1.5 rounded-lg border p-2.5", wins && "border-line-strong")}
    >
      <div className="flex items-center gap-1.5">
        <button
          type="button"
          title={name}
          onClick={onOpen}
          className="mr-auto truncate rounded font-mono text-xs font-semibold hover:text-accent"
        >
          {name}
        </button>
        {result === "fails-closed" && <Badge tone="bad">Fails closed</Badge>}
        {result === "passes" && <Badge>No match</Badge>}
        {result !== "passes" && <Badge tone={wins ? "accent" : "warn"}>{wins ? "Wins" : "Outranked"}</Badge>}
      </div>
      {error && (
        <p className="text-xs wrap-anywhere text-bad">
          It could not be evaluated, so it counts as a match. <InlineCode text={error} />
        </p>
      )}
      {wins || parts.length <= MOST_PARTS_UNFOLDED ? (
        values
      ) : (
        <Disclosure summary="What it read">{values}</Disclosure>
      )}
    </section>
  );
}
