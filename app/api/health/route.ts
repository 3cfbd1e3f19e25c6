import { route } from "@/lib/server/route.ts";
import { checkHealth } from "@/lib/server/services.ts";

export const GET = route(({ services }) => checkHealth(services), { needsToken: false });
