import { plural } from "@/lib/base/text.ts";
import type { McpChange } from "@/lib/contract/mcp.ts";
import { Badge, type Tone } from "../ui/badge.tsx";
import { Notice } from "../ui/notice.tsx";

const KINDS: Record<McpChange["kind"], { label: string; summary: string; tone: Tone }> = {
  skipped: { label: "Skipped", summary: "skipped", tone: "warn" },
  renamed: { label: "Renamed", summary: "added under another name", tone: "warn" },
  removed: { label: "Removed", summary: "removed", tone: "bad" },
  updated: { label: "Updated", summary: "updated", tone: "accent" },
  added: { label: "Added", summary: "added", tone: "ok" },
  linked: { label: "Linked", summary: "already in the catalog now linked to this server", tone: "accent" },
};

const MOST_ROWS = 100;
/** Past this many, added tools are only counted. The catalog lists them. */
const MOST_NAMED_ADDITIONS = 5;

/** Scrolls the report into view: the form that connects a server is further down the dialog. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}

/** What a listing changed, with whatever needs a look first. */
export function ChangeReport({ changes }: { changes: McpChange[] }) {
  const groups = Object.entries(KINDS)
    .map(([kind, look]) => ({ kind, look, members: changes.filter((change) => change.kind === kind) }))
    .filter(({ members }) => members.length > 0);
  const summary = groups.map(({ look, members }) => `${plural(members.length, "tool")} ${look.summary}`);
  const rows = groups.flatMap(({ kind, members }) =>
    (kind === "added" || kind === "linked") && members.length > MOST_NAMED_ADDITIONS ? [] : members,
  );
  return (
    <div className="flex flex-col gap-2">
      <div ref={reveal}>
        <Notice tone={groups.length > 0 ? "ok" : "neutral"}>
          {summary.reverse().join(", ") || "Nothing has changed"}.
        </Notice>
      </div>
      {rows.length > 0 && (
        <ul aria-label="Changes" className="flex flex-col gap-1 text-xs">
          {rows.slice(0, MOST_ROWS).map(({ kind, name, detail }, index) => (
            <li key={index} className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
              <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>
              <code>{name}</code>
              <span className="text-muted">{detail}</span>
            </li>
          ))}
          {rows.length > MOST_ROWS && <li className="text-muted">and {rows.length - MOST_ROWS} more</li>}
        </ul>
      )}
    </div>
  );
}
