"use client";

import type { StoredWorkspace } from "@/lib/api/replies.ts";
import { WithWorkspace } from "../shell/with-workspace.tsx";
import { ToolsView } from "./tools-view.tsx";

export function CatalogScreen() {
  return <WithWorkspace screen={Catalog} />;
}

function Catalog({ workspace }: { workspace: StoredWorkspace }) {
  return <ToolsView workspace={workspace} />;
}
