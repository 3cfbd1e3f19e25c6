import { signInRequestSchema } from "@/lib/api/requests.ts";
import { signIn } from "@/lib/server/access.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route(
  async ({ request, services }) => {
    const { token } = await readJson(request, signInRequestSchema);
    const isHttps = request.headers.get("origin")?.startsWith("https:") ?? false;
    return Response.json({}, { headers: { "set-cookie": signIn(token, services.settings, isHttps) } });
  },
  { needsToken: false },
);
