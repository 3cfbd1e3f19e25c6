import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Braces, Download, FileText, Globe, MessagesSquare, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { RunSummary } from "@/lib/contract/replies.ts";
import type { ExportQuery } from "@/lib/contract/runs.ts";
import { api, apiUrl } from "../data/api.ts";
import { playgroundPlace, rememberPlayground } from "../data/playground-place.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ConfirmDelete } from "../ui/confirm-delete.tsx";
import { downloadUrl } from "../ui/download.ts";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";

const EXPORTS = [
  { format: "html", label: "Web page", detail: "opens offline", icon: Globe },
  { format: "markdown", label: "Markdown", detail: "for an issue", icon: FileText },
  { format: "json", label: "Run file (JSON)", detail: "imports again", icon: Braces },
] as const;

/** `hasOtherTurns` is whether the conversation may hold more than this run. */
export function ExportMenu({ runId, hasOtherTurns }: { runId: string; hasOtherTurns: boolean }) {
  const download = (query: Partial<ExportQuery>) =>
    downloadUrl(apiUrl("GET", "/api/runs/{id}/export", { params: { id: runId }, query }));
  return (
    <Menu
      align="end"
      trigger={
        <Button small icon={Download}>
          Export
        </Button>
      }
    >
      {hasOtherTurns && (
        <>
          <MenuItem
            icon={MessagesSquare}
            detail="as a web page"
            onSelect={() => download({ format: "html", scope: "conversation" })}
          >
            Whole conversation
          </MenuItem>
          <MenuSeparator />
          <p className="px-2 py-1 text-xs text-muted">Only this turn</p>
        </>
      )}
      {EXPORTS.map(({ format, label, ...look }) => (
        <MenuItem key={format} {...look} onSelect={() => download({ format })}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

type DeleteProps = { runId: string; conversation: readonly RunSummary[]; afterwards: string };

export function DeleteButton({ runId, conversation, afterwards }: DeleteProps) {
  const [isAsking, setAsking] = useState(false);
  const client = useQueryClient();
  const router = useRouter();
  const remove = useMutation({
    mutationFn: () => api("DELETE", "/api/runs/{id}/conversation", { params: { id: runId } }),
    onSuccess({ conversationId }) {
      // This page is still showing them, and must not ask for them again on its way out.
      for (const queryKey of [["conversation", conversationId], ...conversation.map(({ id }) => ["run", id])])
        client.invalidateQueries({ queryKey, refetchType: "none" });
      for (const { workspaceId } of conversation)
        if (playgroundPlace(workspaceId)?.c === conversationId) rememberPlayground(workspaceId, undefined);
      client.removeQueries({ queryKey: ["runs"] });
      router.replace(afterwards);
    },
  });
  return (
    <>
      <IconButton icon={Trash2} label="Delete the conversation" onClick={() => setAsking(true)} />
      {isAsking && (
        <ConfirmDelete
          title="Delete this conversation?"
          action={`Delete ${plural(conversation.length, "run")}`}
          remove={remove}
          onClose={() => setAsking(false)}
        >
          This deletes its {plural(conversation.length, "run")}, and cannot be undone. Cases kept from it and
          audit records stay.
        </ConfirmDelete>
      )}
    </>
  );
}
