import { SERVER } from "@/lib/contract/operations/server.ts";
import { implement } from "@/lib/server/route.ts";
import { signIn, signOut } from "@/lib/server/sessions.ts";

export const POST = implement(SERVER.signIn, async ({ request, body, services }) =>
  Response.json({}, { headers: { "set-cookie": await signIn(services, body.token, request.headers) } }),
);

export const DELETE = implement(SERVER.signOut, async ({ request, services }) =>
  Response.json({}, { headers: { "set-cookie": await signOut(services, request.headers) } }),
);
