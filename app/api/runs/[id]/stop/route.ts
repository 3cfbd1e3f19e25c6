import { route } from "@/lib/server/route.ts";
import { stopRun } from "@/lib/server/runs/steer.ts";

export const POST = route<{ id: string }>(({ params, services }) => stopRun(services, params.id));
