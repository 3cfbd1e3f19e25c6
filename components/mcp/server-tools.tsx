import { plural } from "@/lib/base/text.ts";
import type { McpTool } from "@/lib/workspace/mcp-tools.ts";
import { Badge } from "../ui/badge.tsx";
import { Disclosure } from "../ui/disclosure.tsx";

const MOST_SHOWN = 200;

export function ServerTools({ tools }: { tools: McpTool[] }) {
  if (tools.length === 0)
    return <p className="text-xs text-muted">The catalog has no tool from this server.</p>;
  const unasked = tools.filter((tool) => !tool.needsApproval).length;
  const approval = unasked === 0 ? "each needs approval" : `${unasked} without approval`;
  return (
    <Disclosure summary={`${plural(tools.length, "tool")} · ${approval}`}>
      <ul aria-label="Tools" className="divide-y text-xs">
        {tools.slice(0, MOST_SHOWN).map(({ name, behavior, needsApproval }) => (
          <li key={name} className="flex items-center gap-1.5 py-1">
            <span className="min-w-0 flex-1 wrap-anywhere">
              <code>{name}</code>
              {behavior.tool !== name && (
                <span className="text-muted">
                  {" "}
                  runs <code>{behavior.tool}</code>
                </span>
              )}
            </span>
            {behavior.readOnly && <Badge>Read-only</Badge>}
            <Badge tone={needsApproval ? "neutral" : "warn"}>
              {needsApproval ? "Asks first" : "No approval"}
            </Badge>
          </li>
        ))}
        {tools.length > MOST_SHOWN && (
          <li className="py-1 text-muted">
            The catalog lists {plural(tools.length - MOST_SHOWN, "more tool")}.
          </li>
        )}
      </ul>
    </Disclosure>
  );
}
