import { validateRequestSchema } from "@/lib/api/requests.ts";
import { readJson } from "@/lib/server/request.ts";
import { route } from "@/lib/server/route.ts";
import { createValidator } from "@/lib/validator/index.ts";

export const POST = route(async ({ request }) => {
  const { call, context, ...config } = await readJson(request, validateRequestSchema, { anyDepth: true });
  return createValidator(config).check(call, context);
});
