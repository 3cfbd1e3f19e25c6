import { setTimeout as sleep } from "node:timers/promises";
import type * as z from "zod";
import { stringifyExact } from "../base/json/exact.ts";
import { COUNTERS, type Operation, type ParamsOf } from "../contract/operations/operation.ts";
import { refuseForeign } from "./access.ts";
import { asApiError, notFound } from "./errors.ts";
import { sharedServices } from "./open-services.ts";
import { statusResponse } from "./otlp/http.ts";
import { FRESH_MS } from "./proxy/setups.ts";
import { parseJsonBody, readBytes, readQuery } from "./request.ts";
import type { Services } from "./services.ts";
import { refuseUnsigned } from "./sessions.ts";
import { readSettings } from "./settings.ts";

type Context<Params> = { request: Request; params: Params; services: Services };

type RouteHandler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** Wraps every route in the access rules and the error format. A result that is no Response is sent as JSON. */
export function route<Params = unknown>(
  handler: (context: Context<Params>) => Promise<unknown>,
  { needsToken = true, isOtlp = false } = {},
): RouteHandler<Params> {
  return async (request, context) => {
    try {
      const settings = readSettings();
      const refusal =
        refuseForeign(request.headers, settings) ??
        (needsToken ? await refuseUnsigned(request.headers, settings) : undefined);
      if (refusal) throw refusal;
      const result = await handler({
        request,
        params: await context.params,
        services: await sharedServices(),
      });
      return result instanceof Response ? result : json(result);
    } catch (error) {
      const refusal = asApiError(error, () =>
        console.error(`${request.method} ${new URL(request.url).pathname} failed:`, error),
      );
      return isOtlp ? statusResponse(refusal, request.headers) : refusal.toResponse();
    }
  };
}

type Parsed<Schema> = Schema extends z.ZodType
  ? z.output<Schema>
  : Schema extends "file"
    ? Uint8Array
    : undefined;

type Input<Described extends Operation> = Context<ParamsOf<Described["path"]>> & {
  query: Parsed<Described["query"]>;
  body: Parsed<Described["body"]>;
};

type Output<Described extends Operation> = Response | NonNullable<Parsed<Described["reply"]>>;

/** The route for an operation. Its input is parsed, and its reply typed, by the schemas that are documented. */
export function implement<Described extends Operation>(
  operation: Described,
  handler: (input: Input<Described>) => Output<Described> | Promise<Output<Described>>,
): RouteHandler<ParamsOf<Described["path"]>> & { operation: Described } {
  const handle = route<ParamsOf<Described["path"]>>(
    async (context) => {
      refuseBadCounters(context.params);
      const query = operation.query && readQuery(context.request, operation.query);
      const body = await readBody(context.request, operation);
      // So a list of runs has the request that the proxy has just answered.
      await context.services.recorder.catchUp();
      const result = await handler({ ...context, query, body } as Input<Described>);
      // Timers may fire a little early.
      if (operation.changesProxy) await sleep(FRESH_MS + 2);
      return result instanceof Response ? result : json(result, operation.status);
    },
    { needsToken: !operation.isOpen, isOtlp: operation.body === "otlp" },
  );
  return Object.assign(handle, { operation });
}

function refuseBadCounters(params: unknown): void {
  for (const [name, value] of Object.entries(params ?? {})) {
    if (COUNTERS.has(name) && !/^\d{1,9}$/.test(String(value))) notFound(name, String(value));
  }
}

async function readBody(request: Request, { body, anyDepth }: Operation): Promise<unknown> {
  if (!body || body === "stream" || body === "otlp") return undefined;
  const bytes = await readBytes(request);
  return body === "file" ? bytes : parseJsonBody(bytes, body, { anyDepth });
}

function json(body: unknown, status = 200): Response {
  return new Response(stringifyExact(body), {
    status,
    headers: { "content-type": "application/json", "cache-control": "no-store" },
  });
}
