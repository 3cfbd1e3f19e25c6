import type { Tool } from "../../validator/schema.ts";
import type { LabelledCase } from "../../workspace/cases.ts";

type FieldSet = { cases: LabelledCase[]; catalogs: Record<string, Tool[]> };

/** Wrong names from public bug reports, each with its source and its project's catalog. See README.md. */
export async function loadFieldSet(): Promise<FieldSet> {
  const [cases, catalogs] = await Promise.all([import("./cases.json"), import("./catalogs.json")]);
  return {
    cases: cases.default.map((each) => ({ ...each, origin: "field", labelledBy: "model" })),
    catalogs: catalogs.default,
  };
}
