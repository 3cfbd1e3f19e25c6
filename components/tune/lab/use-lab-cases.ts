import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { loadFieldSet } from "@/lib/samples/field/load.ts";
import { isUsable } from "@/lib/tuning/cases/flags.ts";
import { generateCases } from "@/lib/tuning/cases/generate.ts";
import { generateValueCases } from "@/lib/tuning/cases/generate-values.ts";
import { generateUnderIntent } from "@/lib/tuning/lab/intent-cases.ts";
import type { Catalogs } from "@/lib/tuning/lab/scoring.ts";
import { type Subject, subjectOf } from "@/lib/workspace/case-subject.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { useCases } from "../../data/cases.ts";
import { useSubject } from "../subject.ts";
import { numberIn } from "./draft.ts";

export type SetName = "own" | "synthetic" | "field";

export const SETS_OF: Record<Subject, SetName[]> = {
  names: ["own", "synthetic", "field"],
  values: ["own", "synthetic"],
};

export const DEFAULT_SYNTHETIC = 150;
export const MOST_SYNTHETIC = 10_000;

export type LabCases = {
  subject: Subject;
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
  const subject = useSubject();
  const stored = useCases(id);
  const field = useQuery({
    queryKey: ["field-set"],
    queryFn: loadFieldSet,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const sets = params.get("sets");
  const seed = Math.round(numberIn(params, "seed", 999_999) ?? 1);
  const count = Math.round(numberIn(params, "synthetic", MOST_SYNTHETIC) ?? DEFAULT_SYNTHETIC);
  const rule = subject === "names" ? intents.find(({ name }) => name === params.get("intent")) : undefined;
  const synthetic = useMemo(() => {
    if (subject === "values") return generateValueCases(tools, { seed, count });
    return rule ? generateUnderIntent(tools, rule, { seed, count }) : generateCases(tools, { seed, count });
  }, [subject, tools, rule, seed, count]);

  const labCases = useMemo((): LabCases | undefined => {
    if (!stored.data || !field.data) return undefined;
    const names = new Set(tools.map(({ name }) => name));
    const kept = stored.data.filter((item) => subjectOf(item) === subject);
    const own = kept.filter((item) => isUsable(item, names));
    const all = { own, synthetic, field: field.data.cases };
    const chosen = SETS_OF[subject].filter((name) => sets?.split(",").includes(name) ?? true);
    return {
      subject,
      cases: chosen.flatMap((name) => all[name]),
      catalogs: { tools, intents, others: field.data.catalogs },
      scope: rule?.name,
      chosen,
      sizes: { own: all.own.length, synthetic: synthetic.length, field: all.field.length },
      generator: { seed, count },
      unusable: kept.length - all.own.length,
    };
  }, [subject, stored.data, field.data, synthetic, tools, intents, rule, sets, seed, count]);

  return { labCases, query: stored.data ? field : stored };
}
