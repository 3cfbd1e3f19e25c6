import type { Judgement } from "../api/replies.ts";
import type { CheckRequest } from "../api/requests.ts";
import { judge } from "../run/judge.ts";
import { toolboxFor } from "../run/toolbox.ts";
import type { Services } from "./services.ts";
import { getWorkspace } from "./workspaces.ts";

/** Judges a call under a workspace as it is now. Nothing runs, and nothing is stored. */
export async function checkInWorkspace(
  services: Services,
  id: string,
  { call, context }: CheckRequest,
): Promise<Judgement> {
  return judge(toolboxFor(await getWorkspace(services, id), "manual").validator, call, context);
}
