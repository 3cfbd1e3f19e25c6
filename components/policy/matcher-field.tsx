import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { resolvePolicy } from "@/lib/validator/policy.ts";
import type { IntentMatcher } from "@/lib/validator/vocabulary.ts";
import { useEmbedderAction } from "../data/embeddings.ts";
import { useEditWorkspace } from "../data/workspaces.ts";
import { ErrorNotice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { EmbedderStatus } from "./embedder-status.tsx";

const HINTS: Record<IntentMatcher, string> = {
  words: "A message must share words with a rule's examples.",
  meaning: "A message may say the same in other words.",
};

/** Saves the intent matcher at once. Choosing `meaning` starts the download that it needs. */
export function MatcherField({ workspace: { id, policy } }: { workspace: StoredWorkspace }) {
  const { intentMatcher, exampleThreshold } = resolvePolicy(policy);
  const edit = useEditWorkspace(id);
  const download = useEmbedderAction(id);
  const shown = download.isPending ? "meaning" : intentMatcher;

  function save(chosen: IntentMatcher): void {
    // A threshold means nothing on the other matcher's scale.
    const patch = { intentMatcher: chosen === "words" ? null : chosen, exampleThreshold: null };
    if (chosen !== intentMatcher) edit.mutate([{ type: "patch-policy", patch }]);
  }

  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <p className="flex-1 basis-56">
          <span className="font-medium">Match examples by</span>
          <span className="block text-xs text-muted">
            {HINTS[intentMatcher]} The closest rule wins if it scores above {exampleThreshold.toFixed(2)}.
            {policy.exampleThreshold !== undefined && " Switching resets that threshold."}
          </span>
        </p>
        <Segmented
          hideLabel
          label="Match examples by"
          options={{ words: "Words", meaning: "Meaning" }}
          value={shown}
          onChange={(chosen) =>
            chosen === "words" ? save(chosen) : download.mutate("fetch", { onSuccess: () => save(chosen) })
          }
        />
      </div>
      <EmbedderStatus workspaceId={id} isOffer={shown === "words"} onEndpointSaved={() => save("meaning")} />
      <ErrorNotice error={edit.error ?? download.error} />
    </div>
  );
}
