import type * as z from "zod";
import { sum } from "../../base/collections.ts";
import type { AuditRecord } from "./events.ts";
import type { figuresSchema, rateSchema } from "./figures-schema.ts";
import type { MissionOutcome } from "./vocabulary.ts";

export type AuditSource = Pick<AuditRecord, "selector" | "model" | "injected">;

/** A number of audit records that are alike in all of these. */
export type AuditTally = AuditSource &
  Pick<AuditRecord, "mocked" | "intent" | "outcome"> & {
    tool: string | null;
    allowed: boolean | null;
    confidence: number | null;
    count: number;
  };

export type Rate = z.infer<typeof rateSchema>;
export type Figures = z.infer<typeof figuresSchema>;

const BANDS = 5;
const MOST_MISMATCHES = 10;

/** These endings say nothing about the selection. */
const CUT_SHORT: readonly MissionOutcome[] = ["denied", "stopped", "interrupted", "error"];

/** Figures for each source apart, so that no simulated, forced or injected run counts for or against a real model. */
export function figuresBySource(tallies: readonly AuditTally[]): Figures[] {
  return groupsOf(tallies, ({ selector, model, injected }) => [selector, model, injected]).map(figuresOf);
}

type Group = [AuditTally, ...AuditTally[]];

function figuresOf(tallies: Group): Figures {
  const [{ selector, model, injected }] = tallies;
  const restricted = tallies.filter(({ allowed }) => allowed !== null);
  const accuracy = groupsOf(restricted, ({ intent }) => intent).map((group) => ({
    intent: group[0].intent,
    ...rateOf(group, ({ allowed }) => allowed === true),
  }));
  const forbidden = restricted.filter(({ allowed }) => !allowed);
  const mismatches = groupsOf(forbidden, ({ intent, tool }) => [intent, tool])
    .slice(0, MOST_MISMATCHES)
    .map((group) => ({
      intent: group[0].intent,
      tool: group[0].tool ?? "",
      hits: sizeOf(group),
      size: sizeOf(restricted.filter(({ intent }) => intent === group[0].intent)),
    }));
  const decided = tallies.filter(({ outcome }) => !CUT_SHORT.includes(outcome));
  const confidence = Array.from({ length: BANDS }, (_, band) => ({
    from: band / BANDS,
    to: (band + 1) / BANDS,
    ...rateOf(
      decided.filter((tally) => bandOf(tally) === band),
      ({ outcome }) => outcome === "succeeded",
    ),
  }));
  const mocked = sizeOf(tallies.filter((tally) => tally.mocked));
  return { selector, model, injected, total: sizeOf(tallies), mocked, accuracy, confidence, mismatches };
}

function bandOf({ confidence }: AuditTally): number | undefined {
  return confidence === null ? undefined : Math.min(BANDS - 1, Math.floor(confidence * BANDS));
}

function sizeOf(tallies: readonly AuditTally[]): number {
  return sum(tallies.map(({ count }) => count));
}

function rateOf(tallies: readonly AuditTally[], isHit: (tally: AuditTally) => boolean): Rate {
  return { hits: sizeOf(tallies.filter(isHit)), size: sizeOf(tallies) };
}

/** The largest first, and equals by key, so that the order does not depend on the database's. */
function groupsOf(tallies: readonly AuditTally[], keyOf: (tally: AuditTally) => unknown): Group[] {
  const groups = new Map<string, Group>();
  for (const tally of tallies) {
    const key = JSON.stringify(keyOf(tally));
    const group = groups.get(key);
    if (group) group.push(tally);
    else groups.set(key, [tally]);
  }
  return [...groups]
    .map(([key, group]) => ({ key, group, size: sizeOf(group) }))
    .sort((first, second) => second.size - first.size || first.key.localeCompare(second.key, "en"))
    .map(({ group }) => group);
}
