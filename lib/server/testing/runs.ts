import { ok, settled } from "./app.ts";

export const TOOLS = [
  { name: "git_status", description: "Show the working tree status" },
  { name: "deploy", needsApproval: true },
  { name: "slow", behavior: { type: "mock", responses: [{ delayMs: 600_000 }] } },
];

export async function newWorkspace(fields = {}) {
  return (await ok("POST", "/api/workspaces", { name: "Test", tools: TOOLS, ...fields })).id;
}

/** Starts a run, in a new workspace unless one is named. */
export async function start(request = {}) {
  const workspaceId = request.workspaceId ?? (await newWorkspace());
  return { workspaceId, ...(await ok("POST", "/api/runs", { prompt: "Go", ...request, workspaceId })) };
}

/** Starts a run, and gives it once it has ended or is waiting. */
export async function run(request) {
  return settled((await start(request)).id);
}

export const eventsOf = (run, type) => run.events.filter((event) => event.type === type);

/** The address at which a waiting run's approval is answered. */
export const approvalOf = (run) => `/api/runs/${run.id}/approvals/${run.events.at(-1).approvalId}`;
