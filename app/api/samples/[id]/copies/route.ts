import { WORKSPACES } from "@/lib/contract/operations/workspaces.ts";
import { implement } from "@/lib/server/route.ts";
import { copySample } from "@/lib/server/workspaces.ts";

export const POST = implement(WORKSPACES.copySample, ({ params, body, services }) =>
  copySample(services, params.id, body.name),
);
