import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { fileNameFor } from "../transfer/file-name.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Guide, GuideItem } from "./guide-list.tsx";
import { ciCommands, INSTALL } from "./snippets/library.ts";
import type { InProcess } from "./snippets/stacks.ts";

const WorkspaceExportDialog = lazy(() => import("../transfer/workspace-export-dialog.tsx"));

type Props = { workspace: StoredWorkspace };

export function LibraryView({ workspace, title, hint, code }: Props & InProcess) {
  return (
    <Guide>
      <Install />
      <ExportWorkspace workspace={workspace} />
      <GuideItem title={title}>
        <CodeBlock nowrap label="the snippet" text={code(fileNameFor(workspace.name, "workspace.json"))} />
        <p className="text-muted">{hint}</p>
      </GuideItem>
    </Guide>
  );
}

export function CiView({ workspace }: Props) {
  const file = (suffix: string) => fileNameFor(workspace.name, suffix);
  return (
    <Guide>
      <Install />
      <ExportWorkspace workspace={workspace} />
      <GuideItem title="Export your labelled cases">
        <p className="text-muted">
          In Tune's lab, choose Export, then Regression file. It records how each case ends today.
        </p>
        <ButtonLink className="self-start" href={hrefIn(workspace.id, "/tune", { sets: "own" })}>
          Open Tune
        </ButtonLink>
      </GuideItem>
      <GuideItem title="Check both on every change">
        <CodeBlock label="the commands" text={ciCommands(file("workspace.json"), file("cases.json"))} />
        <p className="text-muted">
          Each exits with 1 on a finding, and has <code>--help</code> and <code>--json</code>.
        </p>
      </GuideItem>
    </Guide>
  );
}

function Install() {
  return (
    <GuideItem title="Install the library in your project">
      <CodeBlock label="the install commands" text={INSTALL} />
      <p className="text-muted">
        It is on no registry, so this packs it from <code>$CLONE</code>, your clone of Toolgate. Keep the
        tarball with your project.
      </p>
    </GuideItem>
  );
}

function ExportWorkspace({ workspace }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <GuideItem title="Export this workspace">
      <p className="text-muted">
        The file is all the configuration that it needs, and gives the verdicts that you see here.
      </p>
      <Button className="self-start" icon={Download} onClick={() => setOpen(true)}>
        Export workspace
      </Button>
      <Suspense>
        {isOpen && <WorkspaceExportDialog id={workspace.id} onClose={() => setOpen(false)} />}
      </Suspense>
    </GuideItem>
  );
}
