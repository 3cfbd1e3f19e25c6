import { formatCount, plural } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { setUrlState } from "../../data/use-url-state.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { showView } from "../tune-bar.tsx";
import type { Lab } from "./use-lab.ts";
import { DEFAULT_SYNTHETIC, MOST_SYNTHETIC, SETS_OF, type SetName } from "./use-lab-cases.ts";

const SETS: Record<SetName, { label: string; hint: string }> = {
  own: { label: "Your cases", hint: "From runs, files and typing" },
  synthetic: { label: "Synthetic", hint: "Generated from your catalog" },
  field: { label: "Field reports", hint: "Other projects' bugs; model-labelled" },
  examples: { label: "Examples", hint: "The rules' own, each judged with it left out" },
};

/** Chooses which cases the lab works on. */
export function CaseSets({
  lab: { subject, chosen, usual, sizes, generator, unusable, seen, workspace },
}: {
  lab: Lab;
}) {
  const { item } = TRAITS[subject];
  const offered = SETS_OF[subject];

  function hintFor(name: SetName): string {
    if (name === "own" && subject === "intents") return "Saved in Rules, imported or typed";
    if (name !== "synthetic") return SETS[name].hint;
    if (subject === "values") return "Generated from mock results or made-up records";
    return workspace.tools.length === 0 ? "Needs tools in your catalog" : SETS[name].hint;
  }

  function toggle(name: SetName): void {
    const next = offered.filter((each) => chosen.includes(each) !== (each === name));
    setUrlState({ sets: next.join() === usual.join() ? null : next.join() || "none", case: null });
  }

  return (
    <>
      {offered.map((name) => (
        <label key={name} className="flex cursor-pointer items-start gap-2 text-xs">
          <input
            type="checkbox"
            className="mt-0.5"
            checked={chosen.includes(name)}
            onChange={() => toggle(name)}
          />
          <span className="min-w-0 flex-1">
            <span className="flex justify-between font-medium">
              {name === "own" ? `Your ${item}s` : SETS[name].label}{" "}
              <span className="font-mono font-normal text-muted">{formatCount(sizes[name])}</span>
            </span>
            <span className="text-muted">{hintFor(name)}</span>
          </span>
        </label>
      ))}
      {seen > 0 && (
        <p className="text-xs text-muted">
          {plural(seen, "saved message is", "saved messages are")} not counted as yours: the matcher has seen{" "}
          {seen === 1 ? "it as an example" : "them as examples"}.
        </p>
      )}
      {unusable > 0 && (
        <button
          type="button"
          onClick={() => showView("cases")}
          className="self-start rounded text-left text-xs text-accent underline"
        >
          {plural(unusable, item)} of yours {unusable === 1 ? "needs" : "need"} a label
        </button>
      )}
      {chosen.includes("synthetic") && (
        <Disclosure summary="Generator">
          <NumberField
            label="Synthetic cases"
            min={1}
            max={MOST_SYNTHETIC}
            step={1}
            value={generator.count}
            defaultValue={DEFAULT_SYNTHETIC}
            onCommit={(count) => setUrlState({ synthetic: count?.toString(), case: null })}
          />
          <NumberField
            label="Seed"
            min={0}
            max={999_999}
            step={1}
            value={generator.seed}
            defaultValue={1}
            onCommit={(seed) => setUrlState({ seed: seed?.toString(), case: null })}
          />
        </Disclosure>
      )}
    </>
  );
}
