import { notFound } from "@/lib/server/errors.ts";
import { route } from "@/lib/server/route.ts";

const missing = route(async ({ request }) => notFound("route", new URL(request.url).pathname));

export { missing as DELETE, missing as GET, missing as PATCH, missing as POST, missing as PUT };
