import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseUnavailable } from "../store/unavailable.ts";
import type { Services } from "./services.ts";

const HEALTH_TIMEOUT_MS = 5_000;

/** 503 for as long as the database does not answer, so that a load balancer sends nobody here. */
export async function checkHealth({ db }: Services): Promise<{ status: "ok" }> {
  const asked = db.selectFrom("workspaces").select("id").limit(1).execute();
  if (await Promise.race([asked, sleep(HEALTH_TIMEOUT_MS, undefined, { ref: false })]))
    return { status: "ok" };
  throw new DatabaseUnavailable("The database does not answer.");
}
