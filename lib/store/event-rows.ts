import { parseExact, stringifyExact } from "../base/json/exact.ts";
import type { EventOf, RunEvent, TimedEvent } from "../events/schema.ts";
import { insertGroups } from "./insert-groups.ts";
import { cutJson, type SnapshotPart } from "./parts.ts";
import { joinParts } from "./stored-parts.ts";
import type { Database, Tables } from "./tables.ts";

// A row holds one event, but for the deltas of a finished step: hundreds of rows would take far more room than the
// reply that they spell. One row then holds them all, under the `seq` of the last.

type Delta = EventOf<"text-delta" | "reasoning-delta">;

/** For each delta, `pieces` has its length and the milliseconds since the one before. */
type Deltas = { deltas: Delta; pieces: [length: number, pause: number][] };

const DELTA_TYPES = ["text-delta", "reasoning-delta"];

/** PostgreSQL refuses to compare an integer column with more. */
const LARGEST_SEQ = 2 ** 31 - 1;

/** Stores events that follow `lastSeq` in their runs, and gives the parts that the caller must hold for them. */
export async function insertEvents(
  transaction: Database,
  runs: readonly { id: string; lastSeq: number; events: readonly TimedEvent[] }[],
): Promise<SnapshotPart[]> {
  const rows: Tables["events"][] = [];
  const parts: SnapshotPart[][] = [];
  for (const { id, lastSeq, events } of runs) {
    const numbered = events.map((event, index) => ({ seq: lastSeq + 1 + index, event }));
    const endsStep = events.some(({ type }) => type === "step-finished" || type === "model-failed");
    const earlier = endsStep && lastSeq > 0 ? await takeDeltas(transaction, id) : [];
    for (const { seq, event } of endsStep ? joinDeltas([...earlier, ...numbered]) : numbered) {
      const json = stringifyExact(event);
      // A lone delta is about to be replaced, so it must hold no part.
      const cut = isDelta(event) ? { text: json, parts: [] } : cutJson(json);
      rows.push({ run_id: id, seq, event: cut.text });
      parts.push(cut.parts);
    }
  }
  for (const group of insertGroups(rows)) await transaction.insertInto("events").values(group).execute();
  return parts.flat();
}

export async function readEvents(db: Database, runId: string, afterSeq = 0): Promise<RunEvent[]> {
  const rows = await db
    .selectFrom("events")
    .select(["seq", "event"])
    .where("run_id", "=", runId)
    .where("seq", ">", Math.min(afterSeq, LARGEST_SEQ))
    .orderBy("seq")
    .execute();
  const texts = await joinParts(
    db,
    rows.map(({ event }) => event),
  );
  return (texts ?? [])
    .flatMap((text, index) => eventsIn(parseExact(text), rows[index]?.seq ?? 0))
    .filter(({ seq }) => seq > afterSeq);
}

type Numbered<Event> = { seq: number; event: Event };

const isDelta = (event: TimedEvent | Deltas): event is Delta =>
  "type" in event && DELTA_TYPES.includes(event.type);

async function takeDeltas(transaction: Database, runId: string): Promise<Numbered<TimedEvent>[]> {
  const rows = await transaction
    .deleteFrom("events")
    .where("run_id", "=", runId)
    .where((row) => row.or(DELTA_TYPES.map((type) => row("event", "like", `{"type":"${type}",%`))))
    .returning(["seq", "event"])
    .execute();
  return rows.map(({ seq, event }) => ({ seq, event: parseExact(event) })).sort((a, b) => a.seq - b.seq);
}

function joinDeltas(events: readonly Numbered<TimedEvent>[]): Numbered<TimedEvent | Deltas>[] {
  const rows: Numbered<TimedEvent | Deltas>[] = [];
  let open: (Numbered<Deltas> & { at: number }) | undefined;
  for (const { seq, event } of events) {
    if (!isDelta(event)) {
      rows.push({ seq, event });
      continue;
    }
    const { type, step } = open?.event.deltas ?? {};
    const pause = event.at - (open?.at ?? 0);
    if (open?.seq === seq - 1 && type === event.type && step === event.step) {
      open.event.deltas.text += event.text;
      open.event.pieces.push([event.text.length, pause]);
      Object.assign(open, { seq, at: event.at });
    } else {
      open = { seq, at: event.at, event: { deltas: { ...event }, pieces: [[event.text.length, 0]] } };
      rows.push(open);
    }
  }
  return rows;
}

function eventsIn(stored: TimedEvent | Deltas, seq: number): RunEvent[] {
  if (!("deltas" in stored)) return [{ seq, ...stored }];
  const { deltas, pieces } = stored;
  let [end, at] = [0, deltas.at];
  return pieces.map(([length, pause], index) => {
    end += length;
    at += pause;
    return {
      seq: seq - pieces.length + 1 + index,
      ...deltas,
      text: deltas.text.slice(end - length, end),
      at,
    };
  });
}
