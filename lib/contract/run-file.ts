import * as z from "zod";
import { describeProblems } from "../base/describe-problems.ts";
import { stringifyExact } from "../base/json/exact.ts";
import { byteLength } from "../base/json/measure.ts";
import { isJsonObject, type JsonObject } from "../base/json/value.ts";
import { LIMITS } from "../base/limits.ts";
import { type ModelRequest, modelRequestSchema } from "../events/model.ts";
import { joinRequest, type RequestTools, splitRequest } from "../events/request-parts.ts";
import type { TimedEvent } from "../events/schema.ts";
import { decode } from "../formats/decode.ts";
import { type Failure, failure } from "../formats/failure.ts";
import { type Document, readDocuments } from "../formats/read-document.ts";
import { timedEventSchema } from "../modes/events.ts";
import { workspaceSchema } from "../workspace/schema.ts";

const MARKER = "toolgate-run";

/** Goes up only when an older release would misread a file. */
const RUN_FILE_VERSION = 1;

/** MCP servers are left out, since an address may be a secret. So are virtual files: the events show what was read. */
const configSchema = workspaceSchema
  .pick({ tools: true, intents: true, policy: true, instructions: true })
  .extend({ rules: workspaceSchema.shape.rules.unwrap().optional() });

const fileSchema = z.object({
  events: z.array(timedEventSchema),
  config: configSchema,
  requests: z
    .array(
      modelRequestSchema.omit({ tools: true }).extend({
        step: z.int().min(1),
        /** Left out when it is the same as in the request before. */
        offered: modelRequestSchema
          .pick({ tools: true })
          .extend({ httpTools: z.unknown().optional() })
          .optional(),
      }),
    )
    .max(LIMITS.steps)
    .default([]),
  requestsLeftOut: z.boolean().optional(),
});

/** All that is known of a run, and nothing that belongs to one server's database. */
export type RunRecord = {
  events: TimedEvent[];
  config: z.infer<typeof configSchema>;
  /** What the model was sent. */
  requests: { step: number; request: ModelRequest }[];
};

type RunFileReading = { ok: true; run: RunRecord; warnings: string[] } | Failure;

export function exportRun({ events, config, requests }: RunRecord): string {
  const { tools, intents, rules, policy, instructions } = config;
  const bare = {
    format: MARKER,
    version: RUN_FILE_VERSION,
    events,
    config: { tools, intents, rules, policy, instructions },
  };
  const file = { ...bare, requests: withoutRepeatedTools(requests) };
  const fits = (text: string): boolean => byteLength(text, LIMITS.requestBytes) <= LIMITS.requestBytes;
  // A file must import again. If it is too large, drop the indentation, then the requests.
  const indented = `${stringifyExact(file, 2)}\n`;
  if (fits(indented)) return indented;
  const compact = stringifyExact(file);
  return fits(compact) ? compact : stringifyExact({ ...bare, requestsLeftOut: true });
}

function withoutRepeatedTools(requests: RunRecord["requests"]) {
  let before: string | undefined;
  return requests.map(({ step, request }) => {
    const [rest, offered] = splitRequest(request);
    const text = stringifyExact(offered);
    const isRepeat = text === before;
    before = text;
    return { step, ...rest, ...(!isRepeat && { offered }) };
  });
}

/** Reads what `exportRun` wrote. The run that it gives has always ended. */
export function importRun(input: string | Uint8Array): RunFileReading {
  const decoded = decode(input);
  const read = decoded.ok ? readDocuments(decoded.text) : decoded;
  if (!read.ok) return read;
  const [first, second] = read.documents;
  if (second) return failure("Import one run file at a time.", second.lineOf([]));
  return first && isRunFile(first.value)
    ? readRunFile(first.value, first.lineOf)
    : failure(`This is not a run file: its \`format\` is not "${MARKER}".`);
}

export function isRunFile(value: unknown): value is JsonObject {
  return isJsonObject(value) && value.format === MARKER;
}

export function readRunFile(file: JsonObject, lineOf: Document["lineOf"]): RunFileReading {
  const version = z.int().min(1).safeParse(file.version).data;
  if (!version) return failure("A run file needs a `version`: a whole number from 1.", lineOf(["version"]));
  if (version > RUN_FILE_VERSION) {
    return failure(
      `This run file is version ${version}, and this Toolgate reads up to version ${RUN_FILE_VERSION}. Update Toolgate to open it.`,
      lineOf(["version"]),
    );
  }
  const parsed = fileSchema.safeParse(file);
  if (!parsed.success) {
    const path = parsed.error.issues[0]?.path.filter((key) => typeof key !== "symbol") ?? [];
    return failure(`This run file is not valid. ${describeProblems(parsed.error)}`, lineOf(path));
  }
  const { events, config, requestsLeftOut } = parsed.data;
  const last = events.at(-1);
  const misplaced = events.findIndex(
    ({ type }, index) =>
      (type === "run-started") !== (index === 0) || (type === "run-ended" && index < events.length - 1),
  );
  if (!last || misplaced >= 0) {
    const rule = "A run has one `run-started` event, which comes first, and nothing after `run-ended`.";
    return failure(rule, lineOf(["events", misplaced]));
  }

  const warnings: string[] = [];
  if (requestsLeftOut) warnings.push("What the model was sent was too large for the file, and is not in it.");
  if (last.type !== "run-ended") {
    const message = "This run was exported before it ended, and goes no further here.";
    events.push({ type: "run-ended", status: "stopped", reason: "stopped", message, at: last.at });
    warnings.push(message);
  }
  let tools: RequestTools = { tools: [] };
  const requests = parsed.data.requests.map(({ step, offered, ...rest }) => {
    tools = offered ?? tools;
    return { step, request: joinRequest(rest, tools) };
  });
  return { ok: true, run: { events, config, requests }, warnings };
}
