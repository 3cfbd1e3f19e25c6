import { isJsonObject, type JsonObject, listOr, objectOr, textOf } from "../../base/json/value.ts";
import type { LogFormat } from "../format.ts";
import { firstOf, nameIn, unpacked } from "../keys.ts";
import { readTime } from "../time.ts";
import { type TraceRow, Traces } from "./traces.ts";

const OBSERVATION = /^(?:generation|tool|span|event|agent|chain|retriever|evaluator|embedding|guardrail)$/i;
const KINDS: Record<string, TraceRow["kind"]> = { generation: "model", tool: "tool" };
const TRACE_FIELDS =
  "observations htmlPath projectId project_id sessionId session_id userId user_id bookmarked tags name".split(
    " ",
  );

const isObservation = (row: JsonObject): boolean =>
  OBSERVATION.test(textOf(row.type) ?? "") &&
  firstOf(row, ["traceId", "trace_id", "startTime", "start_time"]) !== undefined;

function isTrace(row: JsonObject): boolean {
  if (listOr(unpacked(row.observations)).some((each) => isObservation(objectOr(each)))) return true;
  const hasContent = ("input" in row || "output" in row) && !row.model && !row.tools && !row.messages;
  return hasContent && "id" in row && "timestamp" in row && TRACE_FIELDS.some((key) => key in row);
}

/** Langfuse's observations and traces: a blob export's rows in snake case, and the API's and the UI's in camel case. */
export const langfuse: LogFormat = {
  recognizes: (row) => isObservation(row) || isTrace(row),
  open(log) {
    const traces = new Traces(log);

    function add(row: JsonObject, trace: string, isTraceRow = false): void {
      const field = (...keys: string[]) => firstOf(row, keys);
      const metadata = objectOr(unpacked(row.metadata));
      const attributes = objectOr(unpacked(metadata.attributes));
      const isFailed = textOf(row.level)?.toUpperCase() === "ERROR";
      const parameters = objectOr(unpacked(field("modelParameters", "model_parameters")));
      traces.add({
        kind: (!isTraceRow && KINDS[textOf(row.type)?.toLowerCase() ?? ""]) || "step",
        trace,
        id: isTraceRow ? undefined : nameIn(row.id),
        parentId: nameIn(field("parentObservationId", "parent_observation_id")),
        session: nameIn(field("sessionId", "session_id")),
        name: isTraceRow ? undefined : nameIn(row.name),
        at: readTime(field("startTime", "start_time", "timestamp"), log.notes),
        model: nameIn(field("model", "providedModelName", "provided_model_name")),
        input: field("input"),
        output: field("output"),
        error: isFailed ? (textOf(field("statusMessage", "status_message")) ?? "") : undefined,
        callId: nameIn(
          metadata.tool_call_id ?? attributes["gen_ai.tool.call.id"] ?? attributes["ai.toolCall.id"],
        ),
        definitions:
          definitionsIn(field("toolDefinitions", "tool_definitions")) ?? parameters.tools ?? metadata.tools,
        calls: callsIn(field("toolCalls", "tool_calls"), field("toolCallNames", "tool_call_names")),
      });
    }

    return {
      add(row, { line }) {
        log.notes.format("Langfuse export");
        const own = objectOr(row.trace ?? row);
        const trace = nameIn(firstOf(row, ["traceId", "trace_id"]) ?? own.id) ?? `line ${line}`;
        add(isObservation(row) ? row : own, trace, !isObservation(row));
        for (const each of listOr(unpacked(row.observations)).filter(isJsonObject))
          add(each, nameIn(firstOf(each, ["traceId", "trace_id"])) ?? trace);
      },
      end: () => traces.end(),
    };
  },
};

/** Langfuse keeps `{ name: '{"description": …, "parameters": "<JSON text>"}' }`. */
function definitionsIn(column: unknown): unknown[] | undefined {
  const held = unpacked(column);
  const named = Array.isArray(held)
    ? held.map((each) => ["", each] as const)
    : Object.entries(objectOr(held));
  const definitions = named.map(([name, text]) => {
    const definition = objectOr(unpacked(text));
    const parameters = unpacked(definition.parameters) || undefined;
    return {
      ...(name && { name }),
      ...definition,
      ...(definition.parameters !== undefined && { parameters }),
    };
  });
  return definitions.length > 0 ? definitions : undefined;
}

/** The names of the calls stand in a column of their own. */
function callsIn(column: unknown, nameColumn: unknown): unknown[] {
  const names = listOr(unpacked(nameColumn));
  return listOr(unpacked(column)).map((call, place) => ({ name: names[place], ...objectOr(unpacked(call)) }));
}
