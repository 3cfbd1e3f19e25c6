import { useLocalModels } from "../data/local-models.ts";

/** What the server's own model is doing, while a step has nothing else to show. */
export default function LocalWait() {
  const { phase, share = 0 } = useLocalModels({ isAwaited: true }).data?.activity ?? {};
  if (phase === "loading") return "Loading the model…";
  if (phase === "reading") return `Reading the prompt, ${Math.round(100 * share)}%…`;
  return phase === "writing" ? "Writing…" : "Waiting for the model…";
}
