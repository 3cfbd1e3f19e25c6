import { route } from "@/lib/server/route.ts";
import { missesAround } from "@/lib/server/runs/import.ts";

export const GET = route<{ id: string }>(({ params, services }) => missesAround(services, params.id));
