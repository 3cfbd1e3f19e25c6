import type { RunSummary } from "@/lib/contract/replies.ts";
import type { Model } from "@/lib/events/model.ts";
import type { EventOf, RunOptions } from "@/lib/events/schema.ts";
import { DEFAULT_TIME_LIMIT_MS } from "@/lib/modes/code/vocabulary.ts";
import { policyChanges, settingChanges } from "../timeline/policy-changes.ts";

type Start = Pick<EventOf<"run-started">, "policy" | "model" | "options" | "fault">;
type Place = Pick<RunSummary, "id" | "previousId" | "rerunOf">;

/** A run that was itself run again is `replaced`. One that is lost because another was run again is `discarded`. */
export type LeftOut = "replaced" | "discarded";

/** By id, the runs of a conversation that its next message will not follow. `runs` are oldest first. */
export function leftOutOf(runs: readonly Place[]): Map<string, LeftOut> {
  const leftOut = new Map<string, LeftOut>();
  if (!runs.some(({ rerunOf }) => rerunOf)) return leftOut;
  // Reruns of one message all follow the same run.
  const keptPlaces = new Set<string | null>();
  let wanted = runs.at(-1)?.id ?? null;
  const others = runs.toReversed().filter(({ id, previousId }) => {
    if (id !== wanted) return true;
    wanted = previousId;
    keptPlaces.add(previousId);
    return false;
  });
  for (const { id, previousId } of others)
    leftOut.set(id, keptPlaces.has(previousId) ? "replaced" : "discarded");
  return leftOut;
}

/**
 * The options for running a message again. A forced tool belongs to the message that it was forced for, so the
 * controls decide it only once the user has changed it since the `latest` run.
 */
export function rerunOptions(
  original: RunOptions | undefined,
  latest: RunOptions | undefined,
  controls: RunOptions,
): RunOptions {
  const isChanged = (controls.forceTool ?? null) !== (latest?.forceTool ?? null);
  return isChanged ? controls : { ...controls, forceTool: original?.forceTool };
}

/** How a rerun's policy, model, options and fault differ from the original's, one phrase for each setting. */
export function rerunChanges(before: Start, after: Start): string[] {
  // Another model has other settings, which need no phrase of their own.
  const isSameModel = nameOf(before.model) === nameOf(after.model);
  const settingsOf = ({ model, options = {}, fault }: Start) =>
    new Map(
      Object.entries({
        model: nameOf(model),
        ...(isSameModel && modelSettings(model)),
        "pre-check": options.precheck ?? true,
        selector: options.selector ?? "model",
        "forced tool": options.forceTool ?? "none",
        "time limit": `${(options.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS) / 1000} s`,
        fault: fault
          ? [fault.kind, fault.name, fault.times && `×${fault.times}`].filter(Boolean).join(" ")
          : "none",
      }),
    );
  return [
    ...policyChanges(before.policy, after.policy),
    ...settingChanges(settingsOf(before), settingsOf(after)),
  ];
}

function nameOf(model: Model): string {
  if ("id" in model) return model.id;
  return model.provider === "manual" ? "by hand" : "simulated";
}

function modelSettings(model: Model): Record<string, unknown> {
  if (!("id" in model)) return model.provider === "simulated" ? { seed: model.seed ?? 0 } : {};
  const sampling = { temperature: model.temperature, "output tokens": model.maxOutputTokens };
  if (model.provider === "local") return { server: model.provider, protocol: "text", ...sampling };
  return {
    server: model.baseUrl ?? model.provider,
    protocol: model.protocol ?? "native",
    ...sampling,
    "model time-out": model.timeoutMs,
  };
}
