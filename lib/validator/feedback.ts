import { getOrCreate } from "../base/collections.ts";
import { clip, formatCount, plural } from "../base/text.ts";
import type { Catalog } from "./catalog.ts";
import type { Issue, Suggestion, Tool } from "./schema.ts";

/** Feedback is paid for in tokens on every later step, so its lists are bounded. */
const MOST_NAMES = 100;
const MOST_GROUPS = 25;
const MOST_ISSUES = 50;
const DESCRIPTION_LENGTH = 200;

export function listSuggestions(suggestions: readonly Suggestion[], catalog: Catalog): string {
  return suggestions
    .map(({ name, description }) => {
      const summary = clip(description?.trim().replace(/\s\s+|[^\S ]/g, " ") ?? "", DESCRIPTION_LENGTH);
      return `  • ${catalog.shown(name)}${summary && ` - ${summary}`}`;
    })
    .join("\n");
}

const lists = new WeakMap<Catalog, WeakMap<object, string>>();

/** The tools that may be called. Listing a large catalog takes longer than scoring it, so each list is kept. */
export function listAllowed(catalog: Catalog, allowed: ReadonlySet<string> | undefined): string {
  const ofCatalog = getOrCreate(lists, catalog, () => new WeakMap<object, string>());
  return getOrCreate(ofCatalog, allowed ?? catalog, () =>
    listByGroup(
      catalog.tools.filter(({ name }) => allowed?.has(name) ?? true),
      catalog,
    ),
  );
}

/** One line for each group. When names must be left out, every listed group gets a fair share. */
function listByGroup(tools: readonly Tool[], catalog: Catalog): string {
  if (tools.length === 0) return "(none)";
  const groups = new Map<string, string[]>();
  const isGrouped = tools.some((tool) => tool.group);
  for (const tool of tools) {
    const names = groups.get(tool.group || "other") ?? [];
    names.push(tool.name);
    groups.set(tool.group || "other", names);
  }
  const listed = [...groups].slice(0, tools.length > MOST_NAMES ? MOST_GROUPS : undefined);
  const share = fairShare(listed.map(([, names]) => names.length));
  const lines = listed.map(([group, names]) => {
    const shown = names.slice(0, share).map(catalog.shown);
    return `${isGrouped ? `${group}: ` : ""}${shown.join(", ")}${andMore(names.length - share)}`;
  });
  if (groups.size > listed.length) lines.push(`... and ${plural(groups.size - listed.length, "more group")}`);
  return lines.join("\n");
}

/** The most names that any one group may show. */
function fairShare(sizes: readonly number[]): number {
  let share = MOST_NAMES;
  const total = (): number => sizes.reduce((sum, size) => sum + Math.min(size, share), 0);
  while (total() > MOST_NAMES) share--;
  return share;
}

export function quoteNames(names: readonly string[], catalog: Catalog): string {
  const quoted = names.slice(0, MOST_NAMES).map((name) => `'${catalog.shown(name)}'`);
  return quoted.join(", ") + andMore(names.length - MOST_NAMES);
}

export function listIssues(issues: readonly Issue[]): string {
  const lines = issues.slice(0, MOST_ISSUES).map(({ path, message }) => {
    return `  • ${path && `${clip(path, DESCRIPTION_LENGTH)}: `}${message}`;
  });
  if (issues.length > MOST_ISSUES) lines.push(`  ... and ${issues.length - MOST_ISSUES} more`);
  return lines.join("\n");
}

function andMore(count: number): string {
  return count > 0 ? `, ... and ${formatCount(count)} more` : "";
}
