import { clip, plural } from "../../base/text.ts";
import type { Ending, NewEvent } from "../../events/schema.ts";
import type { Tool } from "../../validator/schema.ts";
import { dottedPath, modulesOf } from "./python/tree.ts";

const MOST_LISTED = 1_000;

export const ANSWERED: Ending = { status: "completed", reason: "answered" };

/** Answers a question about the tools from the catalog. */
export function fallbackFor(tools: readonly Tool[], why: string): NewEvent {
  const modules = modulesOf(tools);
  const lines = modules.slice(0, MOST_LISTED).map((module, index) => {
    const summary = clip(module.tool.description?.trim().split("\n")[0] ?? "", 160);
    return `${index + 1}. ${dottedPath(module)}${summary && `: ${summary}`}`;
  });
  if (modules.length > MOST_LISTED) lines.push(`… and ${plural(modules.length - MOST_LISTED, "more tool")}`);
  return { type: "code-fallback", why, listing: `Available tools:\n${lines.join("\n") || "(none)"}` };
}
