import type { Health } from "../contract/operations/server.ts";
import { isUnavailable } from "../store/unavailable.ts";
import { UNAVAILABLE } from "./errors.ts";
import type { Services } from "./services.ts";
import { withTimeout } from "./with-timeout.ts";

const HEALTH_TIMEOUT_MS = 5_000;

/** 503 for as long as the database does not answer, so that a load balancer sends nobody here. */
export async function checkHealth({ db, recorder }: Services): Promise<Health | Response> {
  const asked = db.selectFrom("workspaces").select("id").limit(1).execute();
  const answer = await withTimeout(HEALTH_TIMEOUT_MS, asked).catch((error) => {
    if (!isUnavailable(error)) throw error;
  });
  const recording = recorder.counts();
  return answer ? { status: "ok", recording } : UNAVAILABLE.toResponse({ recording });
}
