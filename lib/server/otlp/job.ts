import { getOrCreate } from "../../base/collections.ts";
import type { LoggedConversation } from "../../logs/log.ts";
import { type Assembly, assemble } from "../../logs/spans/assemble.ts";
import { Histories } from "../../logs/spans/history.ts";
import { type Link, linksByIds, linksOf } from "../../logs/spans/links.ts";
import { readOtlp } from "../../logs/spans/otlp.ts";
import { pack, unpack } from "../../logs/spans/pack.ts";
import { noContentWarning, StepReader } from "../../logs/spans/read-steps.ts";
import { type SpanStep, spanKey } from "../../logs/spans/step.ts";
import { ToolLists } from "../../logs/tool-lists.ts";
import type { Sought } from "../../store/spans.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import { decodeRequest, type ExportRequest } from "./encoding.ts";

// The work on an export that a thread does.

/** Gives the packed steps of the stored groups under these keys, by id, but for those that it has given before. */
export type FindSteps = (sought: Sought[]) => Promise<Map<string, string>>;

type ChangedGroup = {
  id: string;
  at: number;
  steps: string;
  keys: Map<number, number>;
  conversation?: LoggedConversation;
};

export type Reception = {
  changed: ChangedGroup[];
  /** The ids of the stored groups that were found and stay as they are. All others that were found are replaced. */
  unchanged: Set<string>;
  warnings: string[];
};

/** An export's steps, packed in portions, with the reason for each span that was rejected. */
export type ReadExport = { portions: string[]; refusals: string[]; warnings: string[] };

/** Each portion is stored in a transaction of its own, and other requests are answered in between. */
const STEPS_PER_PORTION = 200;

export function readExport(request: ExportRequest): ReadExport {
  const warnings = new Set<string>();
  const notes = { format() {}, warn: (message: string) => warnings.add(message) };
  // A definition that cannot be used costs only its schema, which is not worth a warning for every batch.
  const reader = new StepReader(notes, new ToolLists({ warn() {} }));
  const { steps, refusals } = reader.read(readOtlp(decodeRequest(request)), new Histories());
  const portions: string[] = [];
  for (let from = 0; from < steps.length; from += STEPS_PER_PORTION)
    portions.push(pack(steps.slice(from, from + STEPS_PER_PORTION)));
  return { portions, refusals, warnings: [...warnings] };
}

/** Assembles new steps with the stored ones that they may belong to. */
export async function placeSteps(portion: string, findSteps: FindSteps): Promise<Reception> {
  const histories = new Histories();
  const toolLists = new Map<string, readonly WorkspaceTool[]>();
  const arrived = unpack(portion, histories, toolLists);
  const arrivedSpans = new Set(arrived.map(spanKey));
  const stored = new Map<string, string>();
  const steps: SpanStep[] = [];
  const sought = new Set<number>();
  /** Tells whether these links led to more groups. */
  async function follow(links: readonly Link[]): Promise<boolean> {
    const wanted = new Map<number, Sought>();
    for (const { step, seeks } of links.filter(({ step }) => arrivedSpans.has(spanKey(step)))) {
      for (const key of seeks.filter((key) => !sought.has(key))) {
        const times = getOrCreate(wanted, key, () => ({ key, from: step.start, to: step.start }));
        [times.from, times.to] = [Math.min(times.from, step.start), Math.max(times.to, step.start)];
      }
    }
    for (const key of wanted.keys()) sought.add(key);
    const found = wanted.size > 0 ? await findSteps([...wanted.values()]) : new Map<string, string>();
    for (const [id, text] of found) {
      stored.set(id, text);
      for (const step of unpack(text, histories, toolLists)) steps.push(step);
    }
    return found.size > 0;
  }

  await follow(arrived.flatMap(linksByIds));
  let assembly: Assembly;
  let links: Link[][];
  do {
    const next = assemble([...steps, ...arrived], histories);
    [assembly, links] = [next, next.groups.map((group) => linksOf(group, next))];
  } while (await follow(links.flat()));

  const warnings = assembly.empty.filter((step) => arrivedSpans.has(spanKey(step))).map(noContentWarning);
  const reception: Reception = { changed: [], unchanged: new Set(), warnings: [...new Set(warnings)] };
  for (const [place, { steps: own, sequels, conversation }] of assembly.groups.entries()) {
    const first = sequels[0]?.step ?? (own[0] as SpanStep);
    const [id, text] = [spanKey(first), pack(own)];
    if (stored.get(id) === text) reception.unchanged.add(id);
    else {
      const keys = new Map<number, number>();
      for (const { key, step } of links[place] ?? [])
        keys.set(key, Math.min(keys.get(key) ?? step.start, step.start));
      // A session or a trace may hold several conversations.
      const named = conversation && { ...conversation, id: `${conversation.id}/${first.span}` };
      reception.changed.push({
        id,
        at: conversation?.at ?? first.start,
        steps: text,
        keys,
        conversation: named,
      });
    }
  }
  return reception;
}
