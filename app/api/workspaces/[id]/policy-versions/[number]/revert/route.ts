import { revertPolicy } from "@/lib/server/policy-history.ts";
import { route } from "@/lib/server/route.ts";

export const POST = route<{ id: string; number: string }>(({ params, services }) =>
  revertPolicy(services, params.id, params.number),
);
