import { indexRuns } from "../../store/run-index.ts";
import type { Database } from "../../store/tables.ts";
import { isUnavailable } from "../../store/unavailable.ts";
import { repeat } from "./repeat.ts";

const INTERVAL_MS = 1_000;

/** Indexes runs soon after they end, so that a search has little to catch up on. The function returned stops that. */
export function keepIndexing(db: Database): () => Promise<void> {
  return repeat(async () => {
    try {
      await indexRuns(db, "ended");
    } catch (error) {
      // The keeper reports an outage.
      if (!isUnavailable(error)) console.error("Runs could not be indexed:", error);
    }
  }, INTERVAL_MS);
}
