import { sum } from "../../base/collections.ts";
import { asText, canonicalJson, isJsonObject, listOr, objectOr, parseJson } from "../../base/json/value.ts";
import { callsOf, type Message, type ToolCall, type ToolResult } from "../../conversation/message.ts";
import type { LoggedRequest } from "../arrival.ts";
import { isSameMessage } from "../fingerprint.ts";
import type { LogContext } from "../format.ts";
import { Joiner } from "../join.ts";
import { unpacked } from "../keys.ts";
import { isLoggedMessage } from "../messages.ts";
import { createSharedSize, OVERHEAD, sizeOf, Window } from "../window.ts";
import { BodyReader } from "./bodies.ts";

/** A row of a tracing tool's export. A `step` is any other: a chain, an agent, or a tool that was not marked as one. */
export type TraceRow = {
  kind: "model" | "tool" | "step";
  trace: string;
  id?: string;
  parentId?: string;
  session?: string;
  name?: string;
  at?: number;
  model?: string;
  input: unknown;
  output: unknown;
  /** The text of its failure, which may be empty. */
  error?: string;
  callId?: string;
  /** What the tracing tool has picked out itself, in case the input and the output lack it. */
  definitions?: unknown;
  calls?: unknown[];
};

type Generation = LoggedRequest & { parentId?: string };
type Execution = { name: string; at?: number; args: string; result?: ToolResult; isSure: boolean };
type Trace = {
  id: string;
  session?: string;
  seen: Set<string>;
  generations: Map<unknown, Generation>;
  latest?: Generation;
  executions: Execution[];
  /** What the outermost row holds. It repeats what its children do, so it counts only without them. */
  whole?: LoggedRequest;
};

const NO_REQUESTS = "the trace holds the tools' runs, but not the requests to the model";
const MOST_OPEN_CALLS = 200;

/** Gathers the rows of each trace, which come in any order, and makes a conversation of them. */
export class Traces {
  private readonly joiner: Joiner;
  private readonly sharedSize = createSharedSize();
  private readonly window = new Window<Trace>((traces) => {
    this.closings++;
    const parts = traces.map((trace) => this.exchangesOf(trace));
    for (const exchange of parts.sort((one, other) => byTime(one[0], other[0])).flat())
      this.joiner.add(exchange);
  });
  private closings = 0;
  private isEnding = false;
  private hasModelCalls = false;

  constructor(private readonly log: LogContext) {
    this.joiner = new Joiner(log.emit);
  }

  add(row: TraceRow): void {
    const trace: Trace = this.window.get(row.trace) ?? {
      id: row.trace,
      seen: new Set(),
      generations: new Map(),
      executions: [],
    };
    // Pages of an export may overlap.
    const key = row.id && `${row.id} ${row.output != null}`;
    if (key && trace.seen.has(key)) return;
    if (key) trace.seen.add(key);
    trace.session ??= row.session;
    const size = row.kind === "model" ? this.addGeneration(trace, row) : this.addOther(trace, row);
    this.window.hold(row.trace, trace, OVERHEAD + size);
  }

  end(): void {
    this.isEnding = true;
    this.window.end();
    this.joiner.end();
  }

  private addGeneration(trace: Trace, row: TraceRow): number {
    const generation = { ...this.exchangeIn(row), parentId: row.parentId };
    let size = this.sharedSize(generation.tools) + sum((generation.reply ?? []).map(sizeOf));
    // Each request repeats the history, which is kept once.
    generation.request = generation.request.map((message, place) => {
      const earlier = trace.latest?.request[place];
      const isKept = earlier && isSameMessage(earlier, message);
      size += isKept ? 4 : sizeOf(message);
      return isKept ? earlier : message;
    });
    trace.generations.set(row.id ?? generation, generation);
    trace.latest = generation;
    this.hasModelCalls ||= hasCalls(generation);
    return size;
  }

  private addOther(trace: Trace, row: TraceRow): number {
    const input = unpacked(row.input);
    if (row.kind === "step" && !row.parentId) {
      const whole = this.exchangeIn({ ...row, input });
      const messages = messagesOf(whole);
      const isFuller = hasCalls(whole) || messages.length > messagesOf(trace.whole).length;
      if (trace.generations.size === 0 && isFuller) trace.whole = whole;
      if (hasCalls(whole)) return trace.whole === whole ? sum(messages.map(sizeOf)) : 0;
      return sum(messages.map(sizeOf)) + this.addExecution(trace, row, input);
    }
    return this.addExecution(trace, row, input);
  }

  private addExecution(trace: Trace, row: TraceRow, input: unknown): number {
    const { kind, name, at } = row;
    if (!name || (kind === "step" && (Array.isArray(input) || objectOr(input).messages))) return 0;
    const [args, result] = [asText(input ?? {}), this.resultIn(row)];
    trace.executions.push({ name, at, args, result, isSure: kind === "tool" });
    return args.length + (result ? sizeOf(result) : 0);
  }

  private exchangeIn({ input, output, model, at, definitions, calls }: TraceRow): LoggedRequest {
    let found: LoggedRequest = { request: [] };
    const bodies = new BodyReader(this.log, (exchange) => {
      found = exchange;
    });
    const [asked, answered] = [unpacked(input), unpacked(output)];
    bodies.visit(asked, false);
    const { input: prompt = asked, question, query } = objectOr(asked);
    const text = [prompt, question, query].find((each) => typeof each === "string");
    if (bodies.draft.request.length === 0 && text) bodies.visit([{ role: "user", content: text }], false);
    const before = bodies.finds;
    bodies.visit(answered, true);
    if (bodies.finds === before && answered != null) bodies.visit(asReply(answered), true);
    if (calls?.length && !bodies.draft.reply.some((message) => callsOf(message).length > 0))
      bodies.visit({ role: "assistant", tool_calls: calls }, true);
    bodies.finish();
    const tools = found.tools ?? this.log.tools.read(definitions, this.log.messages.lineOf);
    return { ...found, id: undefined, tools, model: model ?? found.model, at: at ?? found.at };
  }

  private resultIn({ output, error, callId = "", name }: TraceRow): ToolResult | undefined {
    const value = unpacked(output);
    if (value == null && error === undefined) return undefined;
    // LangChain's tools return a message.
    const [own] =
      (isLoggedMessage(value) && /tool/i.test(asText(value.type ?? value.role ?? value.id))) ||
      objectOr(value).kwargs
        ? this.log.messages.read([value])
        : [];
    const [result] =
      own?.role === "tool" ? [own] : this.log.messages.read([{ role: "tool", content: value ?? error }]);
    if (result?.role !== "tool") return undefined;
    return {
      ...result,
      name,
      callId: result.callId || callId,
      isError: error !== undefined || result.isError,
    };
  }

  private exchangesOf({ id, session, generations, executions, whole }: Trace): LoggedRequest[] {
    // A framework's call to a model may hold a wrapped client's record of the same call.
    for (const inner of [...generations.values()])
      if (inner.reply?.length) generations.delete(inner.parentId);
    const exchanges: LoggedRequest[] = [...generations.values()].filter(
      (each) => messagesOf(each).length > 0,
    );
    exchanges.sort((one, other) => byTime(one, other) || one.request.length - other.request.length);
    executions.sort(byTime);
    if (exchanges.length === 0 && whole) exchanges.push(whole);

    // A trace that was too long to hold may have its requests in another part.
    const isComplete = (this.isEnding && this.closings === 1) || !this.hasModelCalls;
    const run = executions.filter(({ isSure }) => isSure);
    if (exchanges.some(hasCalls)) addResults(exchanges, executions, exchanges[0] === whole);
    else if (run.length > 0 && isComplete) {
      const { request = [], model, tools, at = run[0]?.at } = exchanges[0] ?? {};
      exchanges.splice(0, Infinity, {
        request,
        reply: run.flatMap(asMessages),
        model,
        tools,
        at,
        outOfSight: NO_REQUESTS,
      });
    }
    return exchanges.map((exchange) => ({ ...exchange, id: session, trace: id }));
  }
}

const byTime = (one?: { at?: number }, other?: { at?: number }): number => (one?.at ?? 0) - (other?.at ?? 0);

const messagesOf = (exchange?: LoggedRequest): Message[] => [
  ...(exchange?.request ?? []),
  ...(exchange?.reply ?? []),
];

const hasCalls = (exchange: LoggedRequest): boolean =>
  messagesOf(exchange).some((message) => callsOf(message).length > 0);

/** An output that is no message: text, a list of blocks or of calls, or a message without its role. */
function asReply(output: unknown): unknown {
  const { output: inner = output, text, answer, content = text ?? answer } = objectOr(output);
  if (inner !== output) return asReply(inner);
  if (isJsonObject(output)) return { ...output, role: "assistant", content };
  const isCall = (item: unknown) => objectOr(item).function ?? (!objectOr(item).type && objectOr(item).name);
  return { role: "assistant", [listOr(output).some(isCall) ? "tool_calls" : "content"]: output };
}

/** Finds the call that each tool's row answers: by its id, by its arguments, or else the first of that name in the latest reply. */
function addResults(exchanges: LoggedRequest[], executions: Execution[], isWhole: boolean): void {
  const open: { call: ToolCall; exchange: LoggedRequest }[] = [];
  const results = new Map<LoggedRequest, Map<ToolCall, ToolResult>>();
  let next = 0;
  for (const { name, at = Infinity, args, result } of executions) {
    for (let exchange = exchanges[next]; exchange && (exchange.at ?? 0) <= at; exchange = exchanges[++next])
      for (const call of (isWhole ? messagesOf(exchange) : (exchange.reply ?? [])).flatMap(callsOf))
        open.push({ call, exchange });
    const recent = open.slice(-MOST_OPEN_CALLS);
    const named = recent.filter(({ call }) => call.name === name);
    const firstOfLatest = (list: typeof open) =>
      list.find(({ exchange }) => exchange === list.at(-1)?.exchange);
    const given = named.length > 1 ? canonicalJson(parseJson(args)) : undefined;
    const found = result?.callId
      ? recent.findLast(({ call }) => call.id === result.callId || (!call.id && call.name === name))
      : (firstOfLatest(named.filter(({ call }) => canonicalJson(parseJson(call.arguments)) === given)) ??
        firstOfLatest(named));
    if (!found || !result) continue;
    open.splice(open.lastIndexOf(found), 1);
    const known = results.get(found.exchange) ?? new Map();
    results.set(found.exchange, known.set(found.call, { ...result, callId: found.call.id }));
    found.exchange.results = known;
  }
}

function asMessages({ name, args, result }: Execution): Message[] {
  const text = isJsonObject(parseJson(args)) ? args : JSON.stringify({ input: args });
  const calls = [{ id: result?.callId ?? "", name, arguments: text }];
  return [{ role: "assistant", text: "", calls }, ...(result ? [result] : [])];
}
