import { groupBy } from "../../base/collections.ts";
import { fingerprint } from "../../base/fingerprint.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import { asText, isJsonObject, textOf } from "../../base/json/value.ts";
import { LIMITS } from "../../base/limits.ts";
import { isCredential } from "../../base/secret-names.ts";
import { callsOf, type Message } from "../../conversation/message.ts";
import { FormatError } from "../../formats/failure.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import type { LogNotes } from "../log.ts";
import { CUT_PROMPT } from "../out-of-sight.ts";
import type { ToolLists } from "../tool-lists.ts";
import { aiSdk } from "./conventions/ai-sdk.ts";
import { dataOf, type ModelReading, REDACTED, type ToolReading } from "./conventions/convention.ts";
import { genAi } from "./conventions/genai.ts";
import { openInference } from "./conventions/openinference.ts";
import { openLlmetry } from "./conventions/openllmetry.ts";
import type { Histories } from "./history.ts";
import { MessageLists, readMessageList } from "./message-lists.ts";
import type { Attributes, Span } from "./span.ts";
import { hasContent, type ModelStep, type SpanStep, type ToolStep } from "./step.ts";

/** A span may follow several. The first that has content is read. */
const CONVENTIONS = [aiSdk, openLlmetry, openInference, genAi];

/** The AI SDK and OpenLLMetry leave the name to their users. */
const SESSION =
  /^(?:gen_ai\.conversation\.id|(?:langfuse\.)?session\.id|(?:ai\.telemetry\.metadata|ai\.settings\.(?:runtimeC|c)ontext|traceloop\.association\.properties)\.(?:session|conversation|thread|chat)[._]?id)$/i;
const LONGEST_NAME = 300;
/** A shorter value may be an ordinary word, or a record's key. */
const SHORTEST_SECRET = 16;
const MOST_SECRETS = 100;

const PARTLY_RECORDED = "a span holds only a part of its request";
const DROPPED =
  "The tracer dropped or cut short some attributes of model spans. Raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT and OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT.";

const WITHOUT_IDS = "A model's or a tool's span, or a log event of one, has no valid trace id and span id.";
const TOO_DEEP = "A span holds data that is nested too deeply to read.";

export function noContentWarning({ convention }: ModelStep): string {
  const advice = CONVENTIONS.find(({ name }) => name === convention)?.switchOn;
  return `Some ${convention} spans hold no messages. ${advice}`;
}

/** Reads what spans say of models and tools. No other attribute is kept. */
export class StepReader {
  private readonly lists = new MessageLists();

  constructor(
    private readonly notes: Pick<LogNotes, "format" | "warn">,
    private readonly toolLists: ToolLists,
  ) {}

  /** `refusals` has the reason for each span of a model or a tool that cannot be kept. */
  read(spans: readonly Span[], histories: Histories): { steps: SpanStep[]; refusals: string[] } {
    const steps: SpanStep[] = [];
    const refusals: string[] = [];
    for (const span of withRecordsJoined(spans)) {
      try {
        const step = this.stepOf(span, histories);
        if (step?.trace && step.span) steps.push(step);
        else if (step) refusals.push(WITHOUT_IDS);
      } catch (error) {
        if (!(error instanceof FormatError || error instanceof RangeError)) throw error;
        refusals.push(error instanceof FormatError ? error.message : TOO_DEEP);
      }
    }
    return { steps, refusals };
  }

  private stepOf(span: Span, histories: Histories): SpanStep | undefined {
    const readings = CONVENTIONS.flatMap(({ name, read }) => {
      const reading = read(span, this.lists);
      return reading ? { convention: name, reading } : [];
    });
    const found =
      readings.find(({ reading }) => isFilled(reading)) ??
      readings.find(({ reading }) => reading.kind !== "agent") ??
      readings[0];
    if (!found) return undefined;

    const { convention, reading } = found;
    const { trace, id, parent, start, end } = span;
    const session = sessionIn(span.attributes);
    this.notes.format(`OpenTelemetry (${convention})`);
    if (reading.kind === "tool")
      return { trace, span: id, parent, start, end, session, ...toolRun(span, reading) };

    const request = readMessageList(reading.request).concat(reading.history ?? []);
    const reply = readMessageList(reading.reply);
    if (!request.some(isRecorded) && !reply.some(isRecorded)) request.length = reply.length = 0;
    const opening = request.findIndex(({ role }) => role !== "system");
    const system = request.splice(0, opening < 0 ? request.length : opening);
    // V8 is slow to add members to an object that begins with a spread.
    const step: ModelStep = {
      trace,
      span: id,
      parent,
      start,
      end,
      session,
      kind: reading.kind,
      convention,
      model: reading.model?.slice(0, LONGEST_NAME),
      system: histories.of(system),
      request: histories.of(request),
      reply,
      tools: this.toolsIn(reading.definitions),
      hasFailed: span.error !== undefined || undefined,
      responseId: reading.responseId?.slice(0, LONGEST_NAME),
      previousId: reading.previousId?.slice(0, LONGEST_NAME),
      records: span.isLog ? fingerprint(JSON.stringify([start, system, request, reply])) : undefined,
    };
    if (!hasContent(step)) return step.kind === "model" || step.session ? step : undefined;
    if (reading.isPartial) step.outOfSight = PARTLY_RECORDED;
    else if (reading.isPromptCut) step.outOfSight = CUT_PROMPT;
    if (span.hasDropped && (step.outOfSight || reply.length === 0)) this.notes.warn(DROPPED);
    // An event with a whole request needs no span.
    if (step.records && !step.span && step.request && reply.length > 0)
      step.trace = step.span = step.records.toString(16);
    return step;
  }

  /** As one text, a list in which any definition was cut short cannot be read, and is left out whole. */
  private toolsIn(given: unknown): readonly WorkspaceTool[] | undefined {
    const definitions = typeof given === "string" && /^\[\s*"/.test(given) ? dataOf(given) : given;
    const written = (value: unknown) => textOf(value) ?? stringifyExact(value ?? null);
    return this.toolLists.read(Array.isArray(definitions) ? `[${definitions.map(written)}]` : definitions);
  }
}

/** The records of a request's messages come one for each message. Those of one span are read together. */
function withRecordsJoined(spans: readonly Span[]): Span[] {
  const groups = groupBy(spans, (span) => (span.isLog && span.id ? `${span.trace} ${span.id}` : span));
  return [...groups.values()].map((records) => {
    const [first, second] = records.sort((one, other) => one.start - other.start) as [Span, Span?];
    return second ? { ...first, events: records.flatMap(({ events }) => events) } : first;
  });
}

const isFilled = (reading: ModelReading | ToolReading): boolean =>
  reading.kind === "tool"
    ? reading.input != null
    : [reading.request, reading.history, reading.reply].some((list) => list?.length);

const isRecorded = (message: Message): boolean =>
  (message.text !== "" && message.text !== REDACTED) ||
  callsOf(message).some((call) => call.arguments !== REDACTED);

function sessionIn(attributes: Attributes): string | undefined {
  for (const [name, value] of attributes)
    if (value && SESSION.test(name)) return asText(value).slice(0, LONGEST_NAME);
  return undefined;
}

function toolRun(
  span: Span,
  { name, callId = "", input, output }: ToolReading,
): Omit<ToolStep, "trace" | "span" | "parent" | "start" | "end"> {
  const exception = span.events.findLast((event) => event.name === "exception")?.attributes;
  const errorType = textOf(span.attributes.get("error.type"));
  const hasFailed = span.error !== undefined || errorType !== undefined;
  const error = span.error || textOf(exception?.get("exception.message"));
  const args = dataOf(input);
  const result = output == null ? undefined : asText(output);

  // A program may hand its tool a key that the model never saw, and the tool's error may repeat it.
  const secrets = [...span.attributes, ["", args] as const].flatMap(([key, value]) =>
    secretsIn(value, isCredential(key)),
  );
  const safe = (text?: string) =>
    text && secrets.slice(0, MOST_SECRETS).reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
  return {
    kind: "tool",
    name: name ?? span.name.replace(/^execute_tool /, ""),
    callId,
    arguments: isJsonObject(args) ? safe(asText(input)) : undefined,
    result: safe(hasFailed ? error || result || errorType : result),
    hasFailed: hasFailed || undefined,
  };
}

/** The texts that look like keys, among those that stand under a credential's name at any depth. */
function secretsIn(value: unknown, isSecret: boolean, depth = 0): string[] {
  if (typeof value === "string") {
    const secret = isSecret ? value.replace(/^(?:bearer|basic) +/i, "") : "";
    return secret.length >= SHORTEST_SECRET && !/\s/.test(secret) ? [secret] : [];
  }
  const members =
    depth < LIMITS.nesting && (Array.isArray(value) || isJsonObject(value)) ? Object.entries(value) : [];
  return members.flatMap(([key, member]) => secretsIn(member, isSecret || isCredential(key), depth + 1));
}
