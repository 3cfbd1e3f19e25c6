import { useMutation } from "@tanstack/react-query";
import { Plus, Trash2 } from "lucide-react";
import type { HandReply } from "@/lib/contract/requests.ts";
import { failureOf } from "@/lib/events/attempts.ts";
import { api } from "../data/api.ts";
import { type Run, useModelRequest } from "../data/runs.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Field, Textarea } from "../ui/field.tsx";
import { ErrorNotice } from "../ui/notice.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { type CallDraft, CallFields } from "./call-fields.tsx";

type Draft = { kind: "calls" | "text"; text: string; calls: (CallDraft & { key: number })[] };

const BLANK_CALL = { name: "", arguments: "" };
const BLANK: Draft = { kind: "calls", text: "", calls: [{ ...BLANK_CALL, key: 0 }] };

const isWritten = (mode: string | undefined): boolean => mode === "workflow" || mode === "code";

/** The calls that have just failed, to be corrected rather than typed again. */
function startingDraft({ timeline }: Run): Draft {
  const { start, steps } = timeline;
  if (isWritten(start?.mode)) return { ...BLANK, kind: "text", text: steps.at(-2)?.text ?? "" };
  const failed = timeline.steps.at(-2)?.attempts.filter(failureOf) ?? [];
  if (failed.length === 0) return BLANK;
  return {
    ...BLANK,
    calls: failed.map(({ proposed }, key) => ({ name: proposed.name, arguments: proposed.arguments, key })),
  };
}

/** The user's turn as the model. */
export function HandReplyForm({ run, step }: { run: Run; step: number }) {
  const [draft = startingDraft(run), setDraft] = useStoredState<Draft>("session", `reply:${run.id}:${step}`);
  const reply = useMutation({
    mutationFn: (body: HandReply) =>
      api("POST", "/api/runs/{id}/steps/{step}/reply", { params: { id: run.id, step }, body }),
  });
  const toolNames = useModelRequest(run.id, step, true).data?.tools.map(({ name }) => name);
  const { kind, text, calls } = draft;
  const setCalls = (next: Draft["calls"]): void => setDraft({ ...draft, calls: next });

  return (
    <form
      aria-label="Your reply as the model"
      className="flex flex-col gap-3 rounded-lg border bg-surface p-3"
      onSubmit={(event) => {
        event.preventDefault();
        reply.mutate(kind === "text" ? { text, calls: [] } : { text: "", calls });
      }}
    >
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="font-medium">You are the model. What do you send?</p>
        {!isWritten(run.timeline.start?.mode) && (
          <Segmented
            hideLabel
            label="Kind of reply"
            options={{ calls: "Tool calls", text: "An answer" }}
            value={kind}
            onChange={(next) => setDraft({ ...draft, kind: next })}
          />
        )}
      </div>
      {kind === "text" ? (
        <Field label={isWritten(run.timeline.start?.mode) ? "Reply" : "Answer"}>
          {(control) => (
            <Textarea
              {...control}
              required
              mono={isWritten(run.timeline.start?.mode)}
              value={text}
              onChange={(event) => setDraft({ ...draft, text: event.target.value })}
            />
          )}
        </Field>
      ) : (
        calls.map((call) => (
          <div key={call.key} className="flex items-start gap-1">
            <CallFields
              call={call}
              toolNames={toolNames}
              onChange={(next) =>
                setCalls(calls.map((each) => (each === call ? { ...call, ...next } : each)))
              }
            />
            {calls.length > 1 && (
              <IconButton
                icon={Trash2}
                label="Remove this call"
                className="mt-5"
                onClick={() => setCalls(calls.filter((each) => each !== call))}
              />
            )}
          </div>
        ))
      )}
      <ErrorNotice error={reply.error} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary" busy={reply.isPending || reply.isSuccess}>
          Send as the model
        </Button>
        {kind === "calls" && (
          <Button
            variant="ghost"
            icon={Plus}
            onClick={() => setCalls([...calls, { ...BLANK_CALL, key: (calls.at(-1)?.key ?? 0) + 1 }])}
          >
            Parallel call
          </Button>
        )}
      </div>
    </form>
  );
}
