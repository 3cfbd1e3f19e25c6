import { explainMatch, winnerByScore } from "@/lib/events/intent-text.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import { hasExample, withExample } from "@/lib/workspace/intent-examples.ts";
import { useEditWorkspace, useWorkspace, useWorkspaces } from "../data/workspaces.ts";
import { IntentScores } from "../timeline/intent-scores.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";

type Props = { workspaceId: string; message: string; event: EventOf<"intent-classified"> };

/** The scores that a run recorded. While its workspace exists, the message can be made an example there. */
export default function IntentDetail(props: Props) {
  const { event, workspaceId } = props;
  const hasWorkspace = useWorkspaces().data?.some(({ id }) => id === workspaceId);
  return (
    <div className="flex max-w-xl flex-col gap-2 rounded-lg border bg-surface px-3 py-2.5">
      <p className="text-xs wrap-anywhere text-muted">{explainMatch(event)}</p>
      {hasWorkspace && event.match?.pattern === undefined ? (
        <Teachable {...props} />
      ) : (
        <IntentScores {...scoresOf(event)} />
      )}
    </div>
  );
}

function scoresOf(event: Props["event"]) {
  return { scores: [], threshold: 0, ...event.match, winner: winnerByScore(event) };
}

function Teachable({ workspaceId, message, event }: Props) {
  const rules = useWorkspace(workspaceId).data?.intents ?? [];
  const edit = useEditWorkspace(workspaceId);
  const owner = edit.isSuccess && rules.find((rule) => hasExample(rule, message));
  const onAdd = (name: string): void =>
    edit.mutate([{ type: "set-intents", intents: withExample(rules, name, message), base: rules }]);
  return (
    <>
      <IntentScores {...scoresOf(event)} teaching={{ message, rules, onAdd }} />
      {owner && (
        <Notice tone="ok">
          This message is now an example of '{owner.name}'. The scores above are the run's own.
        </Notice>
      )}
      <ErrorNotice error={edit.error} />
    </>
  );
}
