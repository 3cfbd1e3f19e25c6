import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { loadFieldSet } from "@/lib/samples/field/load.ts";
import { isUsable } from "@/lib/tuning/cases/flags.ts";
import { generateCases } from "@/lib/tuning/cases/generate.ts";
import { generateUnderIntent } from "@/lib/tuning/lab/intent-cases.ts";
import type { Catalogs } from "@/lib/tuning/lab/scoring.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { useCases } from "../../data/cases.ts";
import { numberIn } from "./draft.ts";

export const SET_NAMES = ["own", "synthetic", "field"] as const;
export type SetName = (typeof SET_NAMES)[number];

export const DEFAULT_SYNTHETIC = 150;
export const MOST_SYNTHETIC = 10_000;

export type LabCases = {
  /** The cases of the chosen sets. */
  cases: LabelledCase[];
  catalogs: Catalogs;
  /** The intent that the lab is narrowed to. */
  scope: string | undefined;
  chosen: SetName[];
  sizes: Record<SetName, number>;
  generator: { seed: number; count: number };
  /** Stored cases that cannot be used: they have no label, or one that no longer fits the catalog. */
  unusable: number;
};

/** The cases that the lab works on, as the URL chooses them. */
export function useLabCases({ id, tools, intents }: StoredWorkspace) {
  const params = useSearchParams();
  const stored = useCases(id);
  const field = useQuery({
    queryKey: ["field-set"],
    queryFn: loadFieldSet,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const sets = params.get("sets");
  const seed = Math.round(numberIn(params, "seed", 999_999) ?? 1);
  const count = Math.round(numberIn(params, "synthetic", MOST_SYNTHETIC) ?? DEFAULT_SYNTHETIC);
  const rule = intents.find(({ name }) => name === params.get("intent"));
  const synthetic = useMemo(
    () => (rule ? generateUnderIntent(tools, rule, { seed, count }) : generateCases(tools, { seed, count })),
    [tools, rule, seed, count],
  );

  const labCases = useMemo((): LabCases | undefined => {
    if (!stored.data || !field.data) return undefined;
    const names = new Set(tools.map(({ name }) => name));
    const own = stored.data.filter((item) => isUsable(item, names));
    const all = { own, synthetic, field: field.data.cases };
    const chosen = SET_NAMES.filter((name) => sets?.split(",").includes(name) ?? true);
    return {
      cases: chosen.flatMap((name) => all[name]),
      catalogs: { tools, intents, others: field.data.catalogs },
      scope: rule?.name,
      chosen,
      sizes: { own: all.own.length, synthetic: synthetic.length, field: all.field.length },
      generator: { seed, count },
      unusable: stored.data.length - all.own.length,
    };
  }, [stored.data, field.data, synthetic, tools, intents, rule, sets, seed, count]);

  return { labCases, query: stored.data ? field : stored };
}
