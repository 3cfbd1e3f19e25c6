import type * as z from "zod";
import packageJson from "../../../package.json" with { type: "json" };
import { addTo } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json/value.ts";
import { ERRORS, type ErrorCode } from "../../contract/errors.ts";
import { GROUPS } from "../../contract/operations/index.ts";
import { COUNTERS, type Operation, type Operations } from "../../contract/operations/operation.ts";
import { OTLP_TYPES, otlpStatusSchema } from "../../contract/operations/otlp.ts";
import { errorReplySchema } from "../../contract/replies.ts";
import { TOKEN_HEADER } from "../access.ts";
import { SESSION_COOKIE } from "../sessions.ts";
import { SchemaWriter } from "./json-schema.ts";

const DESCRIPTION = `The playground does all its work through these routes. Times are epoch milliseconds, except in the audit log: a record's \`timestamp\` and the filters \`since\` and \`until\` are ISO 8601 text.

A token is needed only when the server has \`TOOLGATE_TOKEN\`. A method that a route lacks gets 405 \`method-not-allowed\`, with \`Allow\`.`;

const SECURITY_SCHEMES = {
  bearer: { type: "http", scheme: "bearer", description: "The server's token." },
  header: {
    type: "apiKey",
    in: "header",
    name: TOKEN_HEADER,
    description: "The server's token, when `Authorization` carries a model's key.",
  },
  cookie: { type: "apiKey", in: "cookie", name: SESSION_COOKIE, description: "From `POST /api/session`." },
};

/** The API as OpenAPI 3.1, written from the schemas that the routes parse by. */
export function openApiDocument(): JsonObject {
  const writer = new SchemaWriter();
  const paths: Record<string, JsonObject> = {};
  for (const [tag, operations] of Object.entries<Operations>(GROUPS)) {
    for (const [operationId, operation] of Object.entries(operations)) {
      const { method, path, summary, description, isOpen, body, status = 200 } = operation;
      const described = {
        operationId,
        tags: [tag],
        summary,
        description,
        security: isOpen ? [] : undefined,
        parameters: parametersOf(operation, writer),
        requestBody: body && bodyOf(body, writer),
        responses: { [status]: successOf(operation, writer), ...failuresOf(operation, writer) },
      };
      paths[path] = { ...paths[path], [method.toLowerCase()]: described };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Toolgate", version: packageJson.version, description: DESCRIPTION },
    servers: [{ url: "/" }],
    tags: Object.keys(GROUPS).map((name) => ({ name })),
    security: Object.keys(SECURITY_SCHEMES).map((name) => ({ [name]: [] })),
    paths,
    components: { schemas: writer.components, securitySchemes: SECURITY_SCHEMES },
  };
}

function parametersOf({ path, query, headers = {} }: Operation, writer: SchemaWriter): JsonObject[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => ({
    name,
    in: "path",
    required: true,
    schema: COUNTERS.has(name) ? { type: "integer", minimum: 1 } : { type: "string" },
  }));
  const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, field]) => {
    const { description, ...schema } = writer.write(field);
    return { name, in: "query", description, required: !field.safeParse(undefined).success, schema };
  });
  const inHeaders = Object.entries(headers).map(([name, description]) => ({
    name,
    in: "header",
    description,
    schema: { type: "string" },
  }));
  return [...inPath, ...inQuery, ...inHeaders];
}

function bodyOf(body: NonNullable<Operation["body"]>, writer: SchemaWriter): JsonObject {
  if (body === "otlp") {
    const content = Object.fromEntries(Object.values(OTLP_TYPES).map((type) => [type, { schema: {} }]));
    return { description: "An export request, as OTLP defines it.", content };
  }
  if (typeof body === "string") {
    const schema = { type: "string", format: "binary" };
    return {
      description: "The file's bytes.",
      required: true,
      content: { "application/octet-stream": { schema } },
    };
  }
  // No body is read as an empty object.
  return { required: !body.safeParse({}).success, content: asJson(body, writer) };
}

function successOf(
  { status, body, reply, events, downloads = [] }: Operation,
  writer: SchemaWriter,
): JsonObject {
  const content: JsonObject = {
    ...Object.fromEntries(downloads.map((type) => [type, {}])),
    ...(reply && asJson(reply, writer)),
    ...(body === "otlp" && { [OTLP_TYPES.protobuf]: {} }),
    ...(events && { "text/event-stream": { schema: eventOf(writer.write(events)) } }),
  };
  if (events) return { description: "In a stream, the schema is that of each event.", content };
  return { description: status === 201 ? "Created" : reply ? "OK" : "A file", content };
}

/** A server-sent event, in the form that OpenAPI 3.2 settles on. */
function eventOf(contentSchema: JsonObject): JsonObject {
  const data = { type: "string", contentMediaType: "application/json", contentSchema };
  return { type: "object", properties: { id: { type: "string" }, data } };
}

function failuresOf({ path, isOpen, query, body, errors = [] }: Operation, writer: SchemaWriter): JsonObject {
  const codes = new Set<ErrorCode>([
    "forbidden-host",
    "forbidden-origin",
    "internal",
    "unavailable",
    ...errors,
  ]);
  if (!isOpen) codes.add("unauthorized");
  if (path.includes("{")) codes.add("not-found");
  if (typeof body === "object") codes.add("invalid-json");
  if (body || query) codes.add("invalid-request");
  if (body) codes.add("too-large");
  if (typeof body === "string") codes.add("busy");

  const content =
    body === "otlp"
      ? { ...asJson(otlpStatusSchema, writer), [OTLP_TYPES.protobuf]: {} }
      : asJson(errorReplySchema, writer);
  const lines = new Map<number, string[]>();
  for (const code of codes) {
    const [status, meaning] = ERRORS[code];
    addTo(lines, status, `- \`${code}\`: ${meaning}`);
  }
  return Object.fromEntries(
    [...lines].map(([status, list]) => [status, { description: list.join("\n"), content }]),
  );
}

function asJson(schema: z.ZodType, writer: SchemaWriter): JsonObject {
  return { "application/json": { schema: writer.write(schema) } };
}
