import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useState } from "react";
import type { LessonMaterial } from "@/lib/contract/lessons.ts";
import { api, hasCode } from "../../data/api.ts";
import { hrefIn } from "../../data/current-workspace.ts";
import { useStoredState } from "../../data/use-stored-state.ts";
import { useUrlState } from "../../data/use-url-state.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";
import { ScreenBar } from "../../ui/screen-bar.tsx";
import { fetchLesson, LESSONS_KEY } from "../lessons.ts";
import { type LessonStage, StageTabs } from "../stage-tabs.tsx";
import { type Draft, gapIn } from "./draft.ts";
import { FixForm } from "./fix-form.tsx";
import { PredictForm } from "./predict-form.tsx";
import { WatchForm } from "./watch-form.tsx";

const FORMS = { predict: PredictForm, watch: WatchForm, fix: FixForm };

type Props = {
  /** Left out for a new lesson. */
  id?: string;
  /** The page that it was opened from. */
  from: string;
  material: LessonMaterial;
  saved: Draft;
};

/** A lesson is written in the stages in which it is played. What is unsaved stays in this browser. */
export function LessonEditor({ id, from, material, saved }: Props) {
  const [unsaved, keep] = useStoredState<Draft>("local", `lesson-draft:${from}`);
  const draft = unsaved ?? saved;
  const [stage, setStage] = useState<LessonStage>("predict");
  const [discarded, setDiscarded] = useState<Draft>();
  const client = useQueryClient();
  const router = useRouter();
  const workspaceId = useUrlState("w");

  const save = useMutation({
    async mutationFn({ isReplacing }: { isReplacing: boolean }) {
      const gap = gapIn(draft);
      if (gap) {
        setStage("predict");
        throw new Error(gap);
      }
      if (!id) return api("POST", "/api/lessons", { body: { ...draft, ...material } });
      const { revision = 0 } = isReplacing ? await fetchLesson(id) : draft;
      return api("PATCH", "/api/lessons/{id}", { params: { id }, body: { ...draft, revision } });
    },
    onError: (error) => hasCode(error, "invalid-request") && setStage("fix"),
    async onSuccess(lesson) {
      await client.invalidateQueries({ queryKey: LESSONS_KEY });
      router.replace(hrefIn(workspaceId, `/learn/${lesson.id}`));
      keep(undefined);
    },
  });
  function change(next: Draft | undefined): void {
    keep(next);
    if (save.error) save.reset();
  }

  const Form = FORMS[stage];
  const replace = (
    <Button small onClick={() => save.mutate({ isReplacing: true })}>
      Replace their version
    </Button>
  );
  return (
    <>
      <ScreenBar
        title={id ? "Edit the lesson" : "Make a lesson"}
        back={{ label: id ? "Lesson" : "Run", href: hrefIn(workspaceId, from) }}
      >
        <StageTabs stage={stage} onChange={setStage} />
        <Button
          small
          disabled={!unsaved && !discarded}
          onClick={() => {
            setDiscarded(unsaved);
            change(unsaved ? undefined : discarded);
          }}
        >
          {discarded && !unsaved ? "Restore" : "Discard"}
        </Button>
        <Button
          small
          variant="primary"
          busy={save.isPending || save.isSuccess}
          onClick={() => save.mutate({ isReplacing: false })}
        >
          Save
        </Button>
      </ScreenBar>
      <ErrorNotice
        error={save.error}
        action={hasCode(save.error, "edit-conflict") && replace}
        className="rounded-none"
      />
      {!save.isSuccess && (
        <Form draft={draft} material={material} change={(changes) => change({ ...draft, ...changes })} />
      )}
    </>
  );
}
