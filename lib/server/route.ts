import { refuseForeign, refuseUnsigned } from "./access.ts";
import { ApiError, isApiError } from "./errors.ts";
import { type Services, sharedServices } from "./services.ts";
import { readSettings } from "./settings.ts";

type Handler<Params> = (context: {
  request: Request;
  params: Params;
  services: Services;
}) => Promise<unknown>;

type RouteHandler<Params> = (request: Request, context: { params: Promise<Params> }) => Promise<Response>;

/** Wraps every route in the access rules and the error format. A result that is no Response is sent as JSON. */
export function route<Params = unknown>(
  handler: Handler<Params>,
  { needsToken = true } = {},
): RouteHandler<Params> {
  return async (request, context) => {
    try {
      const settings = readSettings();
      const refusal =
        refuseForeign(request.headers, settings) ??
        (needsToken ? refuseUnsigned(request.headers, settings) : undefined);
      if (refusal) throw refusal;
      const result = await handler({
        request,
        params: await context.params,
        services: await sharedServices(),
      });
      return result instanceof Response
        ? result
        : Response.json(result, { headers: { "cache-control": "no-store" } });
    } catch (error) {
      if (isApiError(error)) return error.toResponse();
      console.error(`${request.method} ${new URL(request.url).pathname} failed:`, error);
      return new ApiError("internal", "The server met an error. Its log has the details.").toResponse();
    }
  };
}

export function created(body: unknown): Response {
  return Response.json(body, { status: 201 });
}
