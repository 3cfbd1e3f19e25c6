import type { Message } from "../../conversation/message.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import type { History } from "./history.ts";

type Placed = Record<"trace" | "span" | "parent", string> & {
  /** Epoch milliseconds, with a fraction. */
  start: number;
  end: number;
  /** The id of its conversation, session or thread. */
  session?: string;
  model?: string;
};

/** A request to a model, or a whole run of an agent. */
export type ModelStep = Placed & {
  kind: "model" | "agent";
  convention: string;
  /** The system messages that open the request, and all the others. */
  system?: History;
  request?: History;
  /** Empty where it was not recorded. */
  reply: Message[];
  tools?: readonly WorkspaceTool[];
  outOfSight?: string;
  hasFailed?: boolean;
  /** Where the provider keeps the history: the ids of this response, and of the one that the request carries on. */
  responseId?: string;
  previousId?: string;
  /** It was read from log records, which may be only some of its span's. This tells them from the others. */
  records?: number;
};

export type ToolStep = Placed & {
  kind: "tool";
  name: string;
  /** Empty where the span does not say which call it ran. */
  callId: string;
  /** Each is left out where it was not recorded. */
  arguments?: string;
  result?: string;
  hasFailed?: boolean;
};

/** All that is kept of a span, in no convention's terms. */
export type SpanStep = ModelStep | ToolStep;

export const spanKey = ({ trace, span }: Pick<SpanStep, "trace" | "span">): string => `${trace}-${span}`;

export const hasContent = (step: ModelStep): boolean =>
  step.request !== undefined || step.system !== undefined || step.reply.length > 0;

/** A request that went through, and whose messages were not recorded. */
export const isEmptyRequest = (step: SpanStep): step is ModelStep =>
  step.kind === "model" && !hasContent(step) && !step.hasFailed;

/** An order that does not depend on that of arrival. Many clocks count only milliseconds, and then the shorter history is first. */
export function byTime(one: SpanStep, other: SpanStep): number {
  const lengthOf = (step: SpanStep) => (step.kind === "tool" ? 0 : (step.request?.length ?? 0));
  return (
    one.start - other.start ||
    lengthOf(one) - lengthOf(other) ||
    (one.span < other.span ? -1 : Number(one.span > other.span))
  );
}
