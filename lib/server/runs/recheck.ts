import type { Judgement } from "../../contract/replies.ts";
import { succeededIn } from "../../events/attempts.ts";
import { timelineOf } from "../../events/timeline.ts";
import { judge } from "../../guard/judge.ts";
import { toolboxFor } from "../../guard/toolbox.ts";
import type { Call } from "../../validator/index.ts";
import { notFound } from "../errors.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import { configOf, pastOf } from "./carry-on.ts";
import { getRun } from "./read.ts";

/** Judges a call as if it came in a step of a past run, under the run's workspace as it is now. */
export async function recheckCall(
  services: Services,
  id: string,
  step: string,
  call: Call,
): Promise<Judgement> {
  const run = await getRun(services, id);
  const timeline = timelineOf(run.events);
  const index = timeline.steps.findIndex(({ number }) => number === Number(step));
  if (index < 0) notFound("step", step);
  const past = await pastOf(services.db, run);
  const workspace = await getWorkspace(services, run.workspaceId);
  // An agent behind the proxy brings its own tools.
  const { tools } = run.proxy ? await configOf(services.db, id) : workspace;
  const { validator } = toolboxFor({ ...workspace, tools }, run.model.provider);
  const { prompt, objective = prompt } = timeline.start ?? {};
  // Another agent's earlier messages may be in no earlier run, but the run knows the intent that they left.
  const intentSource = run.proxy || objective !== prompt ? timeline : past.at(-1);
  return judge(validator, call, {
    objective,
    // A mission stands alone, and keeps no intent from the message before it.
    previousIntent: run.mode === "mission" ? undefined : (intentSource?.intent?.intent ?? undefined),
    succeeded:
      timeline.start?.succeeded ??
      succeededIn([...past, { ...timeline, steps: timeline.steps.slice(0, index) }]),
  });
}
