import { cancelBatch } from "@/lib/server/batches/steer.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string }>(({ params, services }) => cancelBatch(services, params.id));
