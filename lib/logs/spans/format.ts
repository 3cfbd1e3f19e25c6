import { sum } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json/value.ts";
import type { LogContext, LogFormat, Place, RecordReader } from "../format.ts";
import { createSharedSize, OVERHEAD, sizeOf } from "../window.ts";
import { assemble } from "./assemble.ts";
import { isFlatSpan, readFlatSpan } from "./flat.ts";
import { Histories, messagesIn } from "./history.ts";
import { isOtlp, readOtlp } from "./otlp.ts";
import { noContentWarning, StepReader } from "./read-steps.ts";
import type { SpanStep } from "./step.ts";

/** OpenTelemetry's spans and log events: OTLP requests as a collector writes them, or one flat span at a time. */
export const spanLog: LogFormat = {
  recognizes: (record) => isOtlp(record) || isFlatSpan(record),
  open: (log) => new SpanFile(log),
};

/** Holds steps back up to `most` characters. Past that, it hands on the conversations that have been quiet longest. */
export class SpanFile implements RecordReader {
  private readonly reader: StepReader;
  private histories = new Histories();
  private steps: SpanStep[] = [];
  private size = 0;
  private sharedSize = createSharedSize();

  constructor(
    private readonly log: LogContext,
    private readonly most = 32_000_000,
  ) {
    this.reader = new StepReader(log.notes, log.tools);
  }

  add(record: JsonObject, { line }: Place): void {
    const spans = isOtlp(record) ? readOtlp(record) : [readFlatSpan(record)];
    const { steps, refusals } = this.reader.read(spans, this.histories);
    for (const reason of new Set(refusals)) this.log.notes.skip(line, reason);
    for (const step of steps) this.hold(step);
    if (this.size + this.histories.size <= this.most) return;
    do this.handOn(Math.ceil(0.8 * this.steps.length));
    while (this.size + this.histories.size > 0.75 * this.most);
  }

  end(): void {
    this.handOn(this.steps.length);
  }

  private hold(step: SpanStep): void {
    this.steps.push(step);
    this.size += 4 * OVERHEAD;
    if (step.kind === "tool") this.size += (step.arguments?.length ?? 0) + (step.result?.length ?? 0);
    else this.size += sum(step.reply.map(sizeOf)) + this.sharedSize(step.tools);
  }

  /** Emits conversations until at least `count` steps are gone. */
  private handOn(count: number): void {
    const places = new Map(this.steps.map((step, place) => [step, place]));
    const { groups, empty } = assemble(this.steps, this.histories);
    const quietest = groups
      .map((group) => ({
        group,
        last: group.steps.reduce((last, step) => Math.max(last, places.get(step) ?? 0), 0),
      }))
      .sort((one, other) => one.last - other.last);
    const kept = new Set<SpanStep>();
    let gone = 0;
    for (const { group } of quietest) {
      if (gone >= count) for (const step of group.steps) kept.add(step);
      gone += group.steps.length;
    }
    for (const { steps, conversation } of groups)
      if (conversation && !kept.has(steps[0] as SpanStep)) this.log.emit(conversation);
    const waiting = new Set([...kept].map(({ span }) => span));
    for (const request of empty)
      if (!waiting.has(request.span)) this.log.notes.warn(noContentWarning(request));

    const steps = this.steps.filter((step) => kept.has(step));
    [this.histories, this.steps, this.size, this.sharedSize] = [new Histories(), [], 0, createSharedSize()];
    for (const step of steps) {
      if (step.kind !== "tool")
        for (const key of ["system", "request"] as const)
          step[key] = this.histories.of(messagesIn(step[key]));
      this.hold(step);
    }
  }
}
