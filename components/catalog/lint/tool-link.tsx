import type { MouseEvent } from "react";
import { hrefIn } from "../../data/current-workspace.ts";
import { useUrlState } from "../../data/use-url-state.ts";
import { openTool } from "../open-item.ts";

export function ToolLink({ name, className = "wrap-anywhere" }: { name: string; className?: string }) {
  function open(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    openTool(name);
  }
  return (
    <a
      href={hrefIn(useUrlState("w"), "/catalog", { tool: name })}
      title={name}
      onClick={open}
      className={`font-mono text-xs font-medium underline decoration-line-strong underline-offset-3 hover:text-accent ${className}`}
    >
      <bdi>{name}</bdi>
    </a>
  );
}
