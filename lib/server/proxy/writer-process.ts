// Stores a busy proxy's runs for the server that started it. See `RunWriter`.
import { type Location, openStore } from "../../store/open.ts";
import { type RecordedRun, saveRecorded } from "../../store/recorded-runs.ts";

export type Saved = Awaited<ReturnType<typeof saveRecorded>>;

process.once("disconnect", () => process.exit());

process.once("message", async (location: Location) => {
  const { recordingDb } = await openStore(location).catch(() => process.exit(1));
  process.on("message", async (runs: RecordedRun[]) => {
    process.send?.(await saveRecorded(recordingDb, runs).catch(() => "failed"));
  });
  process.send?.("ready");
});
