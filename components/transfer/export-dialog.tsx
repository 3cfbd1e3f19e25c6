import { useMemo } from "react";
import { plural } from "@/lib/base/text.ts";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { exportCatalog } from "@/lib/formats/export-catalog.ts";
import { EXPORT_FORMATS, type ExportFormat, FORMAT_LABELS } from "@/lib/formats/formats.ts";
import { useStoredState } from "../data/use-stored-state.ts";
import { CodeBlock } from "../ui/code-block.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { Field, Select } from "../ui/field.tsx";
import { NoteList } from "../ui/note-list.tsx";
import { ExportOutput } from "./export-output.tsx";
import { WORKSPACE_FILE_HINT, WorkspaceOutput } from "./workspace-export-dialog.tsx";

const HINTS: Record<ExportFormat | "workspace", string> = {
  "openai-chat": "The tools of a Chat Completions request. OpenAI-compatible servers take the same.",
  "openai-responses": "The tools of a Responses request.",
  anthropic: "The tools of a Messages request.",
  gemini: "The tools of a generateContent request.",
  bedrock: "The toolConfig of a Converse request.",
  mcp: "The result of tools/list.",
  toolgate:
    "The tools that createValidator takes, with their groups, aliases, prerequisites, references and approval.",
  csv: "One row for each tool. Edit it in a spreadsheet, and import it again.",
  workspace: WORKSPACE_FILE_HINT,
};

type ExportDialogProps = { workspace: StoredWorkspace; names?: readonly string[]; onClose(): void };

export default function ExportDialog({ workspace, names, onClose }: ExportDialogProps) {
  const [last, setLast] = useStoredState<string>("local", "export-format");
  const choices = names ? EXPORT_FORMATS : [...EXPORT_FORMATS, "workspace" as const];
  const format = choices.find((choice) => choice === last) ?? "openai-chat";
  const tools = useMemo(() => {
    const chosen = names && new Set(names);
    return workspace.tools.filter(({ name }) => chosen?.has(name) ?? true);
  }, [workspace.tools, names]);

  return (
    <Dialog title={`Export ${plural(tools.length, "tool")}`} shape="wide" onClose={onClose}>
      <Field label="Format" hint={HINTS[format]}>
        {(control) => (
          <Select
            {...control}
            data-autofocus
            value={format}
            onChange={(event) => setLast(event.target.value)}
          >
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {FORMAT_LABELS[choice]}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {format === "workspace" ? (
        <WorkspaceOutput workspace={workspace} />
      ) : (
        <CatalogOutput tools={tools} format={format} workspaceName={workspace.name} />
      )}
    </Dialog>
  );
}

type CatalogOutputProps = { tools: StoredWorkspace["tools"]; format: ExportFormat; workspaceName: string };

function CatalogOutput({ tools, format, workspaceName }: CatalogOutputProps) {
  const { text, extension, notes, renamed } = useMemo(() => exportCatalog(tools, format), [tools, format]);
  const suffix = format === extension ? extension : `${format}.${extension}`;
  const originals = Object.fromEntries(renamed.map(({ from, to }) => [to, from]));
  return (
    <>
      <NoteList notes={notes} label="What this format cannot hold" tone="warn" />
      {renamed.length > 0 && (
        <Disclosure summary="Each new name, with the original">
          <CodeBlock json text={JSON.stringify(originals, null, 2)} label="the names" />
        </Disclosure>
      )}
      <ExportOutput text={text} workspaceName={workspaceName} suffix={suffix} />
    </>
  );
}
