import { route } from "@/lib/server/route.ts";
import { getModelsOfRuns } from "@/lib/server/runs/search.ts";

export const GET = route(({ services }) => getModelsOfRuns(services));
