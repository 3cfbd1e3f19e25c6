import { useMutation } from "@tanstack/react-query";
import { BookmarkPlus } from "lucide-react";
import { formatCount } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { type Subject, subjectOf } from "@/lib/workspace/case-subject.ts";
import { type NewCases, useUnkeptMisses } from "../../data/cases.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorNotice } from "../../ui/notice.tsx";

type Props = {
  workspaceId: string;
  subject: Subject;
  small?: boolean;
  add(request: NewCases): Promise<unknown>;
};

/** Keeps all the wrong names, or all the invented values, of the latest runs at once. It is there only while some are not cases yet. */
export function MissesButton({ workspaceId, subject, small, add }: Props) {
  const cases = useUnkeptMisses(workspaceId).data?.filter((item) => subjectOf(item) === subject) ?? [];
  const adding = useMutation({ mutationFn: add });
  if (cases.length === 0) return null;
  return (
    <>
      <ErrorNotice error={adding.error} />
      <Button
        small={small}
        icon={BookmarkPlus}
        busy={adding.isPending}
        title={`The ${TRAITS[subject].mistake}s of this workspace's latest runs`}
        onClick={() => adding.mutate({ cases })}
      >
        Add {formatCount(cases.length)} from runs
      </Button>
    </>
  );
}
