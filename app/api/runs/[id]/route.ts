import { route } from "@/lib/server/route.ts";
import { getRun } from "@/lib/server/runs/read.ts";

export const GET = route<{ id: string }>(({ params, services }) => getRun(services, params.id));
