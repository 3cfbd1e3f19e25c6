import { Download } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { hrefIn } from "../data/current-workspace.ts";
import { fileNameFor } from "../transfer/file-name.ts";
import { Button, ButtonLink } from "../ui/button.tsx";
import { CodeBlock } from "../ui/code-block.tsx";
import { Guide, GuideItem } from "./guide-list.tsx";

const WorkspaceExportDialog = lazy(() => import("../transfer/workspace-export-dialog.tsx"));

type Props = { workspace: StoredWorkspace };

export function LibraryView({ workspace }: Props) {
  const file = `import workspace from "./${fileNameFor(workspace.name, "workspace.json")}" with { type: "json" };`;
  return (
    <Guide>
      <Install />
      <ExportWorkspace workspace={workspace} />
      <GuideItem title="Wrap the model">
        <p className="text-muted">
          With AI SDK 6, a rejected call is answered and retried inside the step, and only valid calls reach
          your tools.
        </p>
        <CodeBlock
          label="the AI SDK example"
          text={`import { withToolgate } from "toolgate/ai-sdk";\n${file}\n\nawait generateText({ model: withToolgate(model, { workspace }), tools, prompt });`}
        />
        <p className="text-muted">
          In a loop of your own, check each call and send the feedback as its result.
        </p>
        <CodeBlock
          label="the validator example"
          text={`import { createValidator } from "toolgate";\n${file}\n\nconst validator = createValidator(workspace);\nconst verdict = validator.check(call.function, { messages });\nif (!verdict.ok && !verdict.retryable) throw new Error(verdict.feedback);\nconst result = verdict.ok ? await run(verdict.call) : verdict.feedback;`}
        />
      </GuideItem>
    </Guide>
  );
}

export function CiView({ workspace }: Props) {
  const [own, cases] = ["workspace.json", "cases.json"].map((suffix) => fileNameFor(workspace.name, suffix));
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
        <CodeBlock
          label="the commands"
          text={`node_modules/.bin/toolgate lint ${own} --fail-on error\nnode_modules/.bin/toolgate eval ${cases} \\\n  --catalog ${own} --max-regressions 0`}
        />
        <p className="text-muted">
          Each exits with 1 on a finding, and has <code>--help</code> and <code>--json</code>.
        </p>
      </GuideItem>
    </Guide>
  );
}

function Install() {
  return (
    <GuideItem title="Install Toolgate in your project">
      <p className="text-muted">It is on no registry, so install it from a clone.</p>
      <CodeBlock label="the command" text="npm install git+file:///path/to/your/clone" />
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
