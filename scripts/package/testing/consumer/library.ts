import { createValidator, type Verdict } from "toolgate";
import { withToolgate } from "toolgate/ai-sdk";
import { importCatalog } from "toolgate/formats";
import file from "./agent.workspace.json" with { type: "json" };

const validator = createValidator(file);
const typo: Verdict = validator.check({ name: "git_staus" });
const early = validator.check({ name: "git_commit", arguments: { message: "Done" } });

const { tools } = await importCatalog("name,description\nget_weather,The forecast");
const [nearest] = createValidator({ tools }).suggest("getWeather");

console.log(JSON.stringify([!typo.ok && typo.suggestions[0]?.name, !early.ok && early.gate, nearest?.name]));

export function mistakes() {
  // @ts-expect-error: there is no such scorer.
  createValidator({ tools, policy: { scorer: "magic" } });
  // @ts-expect-error: only a rejection has feedback.
  console.log(typo.feedback);
  // @ts-expect-error: a tool has no such field.
  console.log(tools[0]?.colour);
  // @ts-expect-error: this is no model.
  withToolgate({ modelId: "a" });
}
