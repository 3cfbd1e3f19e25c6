import { expect, test } from "vitest";
import { flagOf } from "../../tuning/cases/flags.ts";
import { configSchema } from "../../validator/schema.ts";
import { storedCaseSchema } from "../../workspace/cases.ts";
import { loadFieldSet } from "./load.ts";

test("every field case is a wrong name for its catalog, with its source, marked as model-labelled", async () => {
  const { cases, catalogs } = await loadFieldSet();
  expect(new Set(cases.map(({ id }) => id)).size).toBe(114);
  for (const item of cases) {
    const { tools } = configSchema.parse({ tools: catalogs[item.catalog] });
    expect(storedCaseSchema.parse(item)).toMatchObject({
      origin: "field",
      labelledBy: "model",
      source: expect.stringMatching(/^https:/),
    });
    expect(flagOf(item, new Set(tools.map(({ name }) => name))), item.id).toBeUndefined();
  }
});
