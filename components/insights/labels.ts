import { clip } from "@/lib/base/text.ts";
import type { Log } from "@/lib/contract/insights.ts";
import { kindOfProblem } from "@/lib/insights/findings.ts";
import type { Problem } from "@/lib/insights/schema.ts";
import type { Source } from "@/lib/insights/vocabulary.ts";
import type { FilterKey, ListOutcome } from "./place.ts";

export const OUTCOME_LABELS: Record<ListOutcome, string> = {
  all: "All calls",
  failed: "Failed",
  rejected: "Rejected",
  caught: "Caught",
  blocked: "Blocked",
  worked: "Blocked, and had worked",
  missed: "Still missed",
  repaired: "Repaired",
  recovered: "Recovered",
  repeated: "Repeated",
  unchecked: "Name unchecked",
  prevented: "Harm prevented",
  falseAlarm: "False alarm",
  blamed: "Blamed on the parameter",
};

export const SOURCE_LABELS: Record<Source, string> = {
  import: "Imported logs",
  spans: "Spans",
  proxy: "Proxy",
  playground: "Playground",
};

/** The two rates that tables and charts draw. */
export const SERIES = [
  { outcome: "failed", colour: "bg-plot-misleading" },
  { outcome: "rejected", colour: "bg-accent" },
] as const;

export const nameOrNone = (name: string): string => name || "(no name)";

/** Periods are counted in UTC, so their bounds are shown in it. A whole day has no time. */
export function formatUtc(epochMs: number): string {
  const timeStyle = epochMs % 86_400_000 === 0 ? undefined : "short";
  return new Date(epochMs).toLocaleString("en-GB", { timeZone: "UTC", dateStyle: "medium", timeStyle });
}

/** What the ids in a filter stand for. */
export type Known = { logs: readonly Log[]; problems: readonly Problem[] };

/** One part of a filter, as its chip shows it. */
export function describeFilter(key: FilterKey, value: string | number, { logs, problems }: Known): string {
  if (typeof value === "number") return `${key === "from" ? "from" : "before"} ${formatUtc(value)} UTC`;
  if (key === "source") return SOURCE_LABELS[value as Source] ?? value;
  if (key === "log") return logs.find(({ id }) => id === value)?.name ?? "a deleted log";
  if (key !== "problem") return `${key}: ${nameOrNone(value)}`;
  const problem = problems.find(({ id }) => id === value);
  return problem ? clip(`${problem.tool}: ${kindOfProblem(problem)}`, 80) : "one problem";
}
