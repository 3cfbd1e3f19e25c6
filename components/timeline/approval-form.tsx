import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { ApprovalRequest } from "@/lib/contract/requests.ts";
import { acceptanceOf, attemptsOf } from "@/lib/events/attempts.ts";
import type { EventOf } from "@/lib/events/schema.ts";
import { api, hasCode } from "../data/api.ts";
import { typedKeyFor } from "../data/model-choice.ts";
import type { Run } from "../data/runs.ts";
import { Button } from "../ui/button.tsx";
import { ValueBlock } from "../ui/code-block.tsx";
import { Field, Input } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { RuleNote } from "./rule-note.tsx";

export function ApprovalForm({ run, approval }: { run: Run; approval: EventOf<"approval-requested"> }) {
  const answer = useMutation({
    mutationFn: (body: ApprovalRequest) =>
      api("POST", "/api/runs/{id}/approvals/{approvalId}", {
        params: { id: run.id, approvalId: approval.approvalId },
        body,
      }),
  });
  const [key, setKey] = useState("");
  const model = run.timeline.start?.model;
  const isForCall = approval.callId !== undefined;
  // A mission's approval is for the run as a whole, and so for its one call.
  const asked = attemptsOf(run.timeline).findLast(
    ({ proposed }) => !isForCall || proposed.callId === approval.callId,
  );
  const heldBy = asked && acceptanceOf(asked)?.heldBy;
  const needsKey = hasCode(answer.error, "key-required");
  const isSent = answer.isPending || answer.isSuccess;
  const send = (approve: boolean): void =>
    answer.mutate({ approve, apiKey: key || (model && typedKeyFor(model)) });

  return (
    <div className="flex flex-col gap-2.5 border-t p-3">
      {heldBy && <RuleNote {...heldBy} asks workspaceId={run.workspaceId} />}
      {isForCall && (
        <>
          <p className="wrap-anywhere">
            Run <code className="font-semibold">{approval.name}</code> with exactly these arguments?
          </p>
          <ValueBlock value={approval.arguments} label="the arguments" />
          {approval.expiresAt && (
            <p className="text-xs text-muted">
              The agent waits until {new Date(approval.expiresAt).toLocaleTimeString()}. Then the call is
              refused.
            </p>
          )}
        </>
      )}
      {needsKey ? (
        <Field
          label="API key"
          error="The server does not store keys, and has restarted. Enter this model's key to go on."
        >
          {(control) => (
            <Input
              {...control}
              mono
              type="password"
              value={key}
              onChange={(event) => setKey(event.target.value)}
            />
          )}
        </Field>
      ) : (
        <ErrorNotice error={answer.error} />
      )}
      <div className="flex gap-2">
        <Button variant="primary" disabled={isSent} onClick={() => send(true)}>
          Approve
        </Button>
        <Button disabled={isSent} onClick={() => send(false)}>
          {isForCall ? "Deny" : "Decline"}
        </Button>
      </div>
    </div>
  );
}
