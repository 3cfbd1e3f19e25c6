import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Download, Ellipsis, Pencil, Share2, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { isLoopback } from "@/lib/base/loopback.ts";
import type { Lesson } from "@/lib/lessons/schema.ts";
import { api, apiUrl } from "../data/api.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { ConfirmDelete } from "../ui/confirm-delete.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { downloadUrl } from "../ui/download.ts";
import { Input } from "../ui/field.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { Section } from "../ui/section.tsx";
import { LESSONS_KEY, useHref } from "./lessons.ts";

/** What can be done with a lesson that the team made. */
export function LessonMenu({ lesson: { id, title } }: { lesson: Lesson }) {
  const [open, setOpen] = useState<"share" | "delete">();
  const close = () => setOpen(undefined);
  const client = useQueryClient();
  const router = useRouter();
  const list = useHref("/learn");
  const editor = useHref(`/learn/${id}/edit`);
  const remove = useMutation({
    mutationFn: () => api("DELETE", "/api/lessons/{id}", { params: { id } }),
    onSuccess() {
      // This page is still showing it, and must not ask for it again on its way out.
      client.invalidateQueries({ queryKey: LESSONS_KEY, refetchType: "none" });
      router.replace(list);
    },
  });

  return (
    <>
      <Button small icon={Share2} onClick={() => setOpen("share")}>
        Share
      </Button>
      <Menu align="end" trigger={<IconButton icon={Ellipsis} label="Edit or delete" />}>
        <MenuItem icon={Pencil} onSelect={() => router.push(editor)}>
          Edit
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setOpen("delete")}>
          Delete
        </MenuItem>
      </Menu>
      {open === "share" && (
        <Dialog title="Share this lesson" onClose={close}>
          <Section title="With those who use this server">
            <LinkField link={`${location.origin}/learn/${id}`} />
            {isLoopback(location.hostname) && (
              <p className="text-xs text-muted">
                This address works only on your machine. Send your team the file, or share the server with{" "}
                <code>TOOLGATE_TOKEN</code>.
              </p>
            )}
          </Section>
          <Section title="With anybody else">
            <p className="text-muted">
              The file holds the run, the messages and instructions before it, and its tools, rules and
              policy. It holds no API key, MCP server or proxy setting.
            </p>
            <Button
              icon={Download}
              className="self-start"
              onClick={() => downloadUrl(apiUrl("GET", "/api/lessons/{id}/export", { params: { id } }))}
            >
              Download the file
            </Button>
          </Section>
        </Dialog>
      )}
      {open === "delete" && (
        <ConfirmDelete title="Delete this lesson?" action="Delete the lesson" remove={remove} onClose={close}>
          This deletes “{title}” for everybody, and cannot be undone. Its run stays.
        </ConfirmDelete>
      )}
    </>
  );
}

function LinkField({ link }: { link: string }) {
  return (
    <div className="flex items-center gap-1.5">
      <Input
        mono
        readOnly
        aria-label="Link"
        className="flex-1"
        value={link}
        onFocus={({ target }) => target.select()}
      />
      <CopyButton text={link} label="the link" />
    </div>
  );
}
