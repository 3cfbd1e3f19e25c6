import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { type ResolvedPolicy, resolvePolicy } from "@/lib/validator/policy.ts";
import { type IntentMatcher, WEIGHT_NAMES, type WeightName } from "@/lib/validator/vocabulary.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import { ScorerField } from "../../policy/scorer-field.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Section } from "../../ui/section.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { CaseSets } from "./case-sets.tsx";
import { switchMatcher, switchScorer } from "./draft.ts";
import { DraftNumberField } from "./draft-number-field.tsx";
import { IntentThresholds } from "./intent-thresholds.tsx";
import { SkipRender } from "./skip-render.tsx";
import type { Lab } from "./use-lab.ts";

const WEIGHT_LABELS: Record<WeightName, string> = {
  typos: "Typos",
  synonyms: "Synonyms",
  descriptions: "Descriptions",
  arguments: "Argument names",
  verbs: "Verb conflicts",
  usage: "Recent calls",
};

const THRESHOLD_LABELS: Record<Subject, string> = {
  names: "Threshold",
  values: "Value threshold",
  intents: "Example threshold",
};

const GROUP = "gap-2.5! border-b px-4 py-3";

/** The settings being tried. None of them reaches a chat until it is applied. */
export function Controls({ lab }: { lab: Lab }) {
  const { draft, saved } = lab;
  const defaults = resolvePolicy({ scorer: draft.scorer, intentMatcher: draft.intentMatcher });
  const threshold = TRAITS[lab.subject].setting;
  const setting = (
    value: number,
    defaultValue: number,
    change: (value: number) => Partial<ResolvedPolicy>,
  ) => ({
    lab,
    value,
    defaultValue,
    draftAt: (next: number | null) => ({ ...draft, ...change(next ?? defaultValue) }),
  });

  return (
    <>
      <Section title="Cases" className={GROUP}>
        <SkipRender when={lab.isSliding}>
          <CaseSets lab={lab} />
        </SkipRender>
      </Section>
      <Section title="Scoring" className={GROUP}>
        {lab.scorer && (
          <SkipRender when={lab.isSliding}>
            <ScorerField
              value={draft.scorer}
              onChange={(scorer) => lab.commit(switchScorer(draft, saved, scorer), "push")}
            />
          </SkipRender>
        )}
        {lab.subject === "intents" && (
          <Segmented<IntentMatcher>
            label="Matcher"
            options={{ words: "Words", meaning: "Meaning" }}
            value={draft.intentMatcher}
            onChange={(matcher) => lab.commit(switchMatcher(draft, saved, matcher), "push")}
          />
        )}
        <DraftNumberField
          label={lab.scope ? "General threshold" : THRESHOLD_LABELS[lab.subject]}
          min={0}
          max={lab.subject === "names" ? 2 : 1}
          step={0.01}
          sliderMax={lab.axisEnd}
          {...setting(draft[threshold], defaults[threshold], (value) => ({ [threshold]: value }))}
        />
        {lab.scorer === "sequence" && (
          <DraftNumberField
            label="Substring boost"
            min={0}
            max={1}
            step={0.01}
            sliderMax={1}
            {...setting(draft.substringBoost, defaults.substringBoost, (substringBoost) => ({
              substringBoost,
            }))}
          />
        )}
        {lab.subject !== "intents" && (
          <DraftNumberField
            label="Suggestions"
            unit="at most"
            min={0}
            max={50}
            step={1}
            {...setting(draft.maxSuggestions, defaults.maxSuggestions, (maxSuggestions) => ({
              maxSuggestions,
            }))}
          />
        )}
        {lab.scorer === "layered" && (
          <SkipRender when={lab.isSliding}>
            <Disclosure summary="Weights">
              {WEIGHT_NAMES.map((name) => (
                <DraftNumberField
                  key={name}
                  label={WEIGHT_LABELS[name]}
                  min={0}
                  max={2}
                  step={0.05}
                  sliderMax={2}
                  {...setting(draft.weights[name], defaults.weights[name], (weight) => ({
                    weights: { ...draft.weights, [name]: weight },
                  }))}
                />
              ))}
              <p className="text-xs text-muted">
                At 0, that evidence is ignored. Recent calls count only in a conversation, so they move
                nothing here.
              </p>
            </Disclosure>
          </SkipRender>
        )}
      </Section>
      {lab.subject === "names" && lab.workspace.intents.length > 0 && (
        <Section title="By intent" className={GROUP}>
          <IntentThresholds lab={lab} />
        </Section>
      )}
    </>
  );
}
