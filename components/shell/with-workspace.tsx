import { FolderX } from "lucide-react";
import { type ComponentType, useEffect, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { LAST_WORKSPACE, useCurrentWorkspace } from "../data/current-workspace.ts";
import { writeStored } from "../data/use-stored-state.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { useWorkspace, useWorkspaces } from "../data/workspaces.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { NewWorkspaceDialog } from "./workspace-dialogs.tsx";

type Props = { screen: ComponentType<{ workspace: StoredWorkspace }> };

/** Shows a screen once the current workspace has loaded, afresh for each workspace. */
export function WithWorkspace({ screen }: Props) {
  const list = useWorkspaces();
  const id = useCurrentWorkspace()?.id;
  if (!list.data) return <QueryFallback query={list} label="Loading the workspace" />;
  return id ? <Loaded key={id} id={id} screen={screen} /> : <NoWorkspace hasOthers={list.data.length > 0} />;
}

function Loaded({ id, screen: Screen }: Props & { id: string }) {
  const query = useWorkspace(id);
  const isNamed = useUrlState("w") !== undefined;
  useEffect(() => {
    // Put the workspace in the URL, so that choosing another in a second tab does not change this one.
    if (!isNamed) setUrlState({ w: id });
    writeStored("local", LAST_WORKSPACE, id);
  }, [id, isNamed]);
  return query.data ? (
    <Screen workspace={query.data} />
  ) : (
    <QueryFallback query={query} label="Loading the workspace" />
  );
}

function NoWorkspace({ hasOthers }: { hasOthers: boolean }) {
  const [isCreating, setCreating] = useState(false);
  const action = (
    <Button variant="primary" onClick={() => setCreating(true)}>
      New workspace
    </Button>
  );
  return (
    <>
      <EmptyState
        icon={FolderX}
        title={hasOthers ? "This workspace does not exist" : "No workspace yet"}
        action={action}
      >
        {hasOthers
          ? "It may have been deleted. Pick another from the menu above, or make a new one."
          : "A workspace holds a tool catalog, intent rules and a policy. Start empty, or from a sample."}
      </EmptyState>
      {isCreating && <NewWorkspaceDialog onClose={() => setCreating(false)} />}
    </>
  );
}
