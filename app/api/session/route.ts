import { SERVER } from "@/lib/contract/operations/server.ts";
import { signIn, signOut } from "@/lib/server/access.ts";
import { implement } from "@/lib/server/route.ts";

export const POST = implement(SERVER.signIn, ({ request, body, services }) => {
  const isHttps = request.headers.get("origin")?.startsWith("https:") ?? false;
  return Response.json({}, { headers: { "set-cookie": signIn(body.token, services.settings, isHttps) } });
});

export const DELETE = implement(SERVER.signOut, () =>
  Response.json({}, { headers: { "set-cookie": signOut() } }),
);
