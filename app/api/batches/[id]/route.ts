import { getBatch } from "@/lib/server/batches/read.ts";
import { deleteBatch } from "@/lib/server/batches/steer.ts";
import { route } from "@/lib/server/route.ts";

export const GET = route<{ id: string }>(({ params, services }) => getBatch(services, params.id));

export const DELETE = route<{ id: string }>(({ params, services }) => deleteBatch(services, params.id));
