import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { loadFieldSet } from "@/lib/samples/field/load.ts";
import { isUsable } from "@/lib/tuning/cases/flags.ts";
import { generateCases } from "@/lib/tuning/cases/generate.ts";
import { generateValueCases } from "@/lib/tuning/cases/generate-values.ts";
import { FEWEST_CASES } from "@/lib/tuning/lab/auto-tune.ts";
import { generateUnderIntent } from "@/lib/tuning/lab/intent-cases.ts";
import type { Catalogs } from "@/lib/tuning/lab/scoring.ts";
import type { Subject } from "@/lib/workspace/case-subject.ts";
import type { LabelledCase } from "@/lib/workspace/cases.ts";
import { exampleCases } from "@/lib/workspace/message-cases.ts";
import { createSeenTest } from "@/lib/workspace/message-scores.ts";
import { answerNames } from "../cases/use-answers.ts";
import { useOwnCases } from "../cases/use-own-cases.ts";
import { useSubject } from "../subject.ts";
import { numberIn } from "./draft.ts";

export type SetName = "own" | "synthetic" | "field" | "examples";

export const SETS_OF: Record<Subject, SetName[]> = {
  names: ["own", "synthetic", "field"],
  values: ["own", "synthetic"],
  intents: ["own", "examples"],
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
  /** The sets that are chosen when the address names none. */
  usual: SetName[];
  sizes: Record<SetName, number>;
  generator: { seed: number; count: number };
  /** Stored cases that cannot be used: they have no label, or one that no longer fits the catalog. */
  unusable: number;
  /** Saved messages that are left out because their rule has them as an example. */
  seen: number;
};

/** The cases that the lab works on, as the URL chooses them. */
export function useLabCases(workspace: StoredWorkspace) {
  const { tools, intents } = workspace;
  const params = useSearchParams();
  const subject = useSubject();
  const stored = useOwnCases(workspace, subject);
  const field = useQuery({
    queryKey: ["field-set"],
    queryFn: loadFieldSet,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const sets = params.get("sets");
  const seed = Math.round(numberIn(params, "seed", 999_999) ?? 1);
  const count = Math.round(numberIn(params, "synthetic", MOST_SYNTHETIC) ?? DEFAULT_SYNTHETIC);
  const rule = subject === "names" ? intents.find(({ name }) => name === params.get("intent")) : undefined;
  const generated = useMemo(() => {
    if (subject === "intents") return exampleCases(intents);
    if (subject === "values") return generateValueCases(tools, { seed, count });
    return rule ? generateUnderIntent(tools, rule, { seed, count }) : generateCases(tools, { seed, count });
  }, [subject, tools, intents, rule, seed, count]);

  const labCases = useMemo((): LabCases | undefined => {
    if (!stored.cases || !field.data) return undefined;
    const names = answerNames({ tools, intents }, subject);
    const usable = stored.cases.filter((item) => isUsable(item, names));
    const isSeen = createSeenTest(intents);
    const own = usable.filter((item) => !isSeen(item));
    const all = { own, synthetic: generated, examples: generated, field: field.data.cases };
    // The examples stand in for messages until there are enough of those.
    const usual = SETS_OF[subject].filter((name) => name !== "examples" || own.length < FEWEST_CASES);
    const chosen = sets === null ? usual : SETS_OF[subject].filter((name) => sets.split(",").includes(name));
    return {
      subject,
      cases: chosen.flatMap((name) => all[name]),
      catalogs: { tools, intents, others: field.data.catalogs },
      scope: rule?.name,
      chosen,
      usual,
      sizes: {
        own: own.length,
        synthetic: generated.length,
        examples: generated.length,
        field: all.field.length,
      },
      generator: { seed, count },
      unusable: stored.cases.length - usable.length,
      seen: usable.length - own.length,
    };
  }, [subject, stored.cases, field.data, generated, sets, tools, intents, rule, seed, count]);

  return { labCases, query: stored.cases ? field : stored.query };
}
