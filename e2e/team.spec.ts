import { expect, test } from "@playwright/test";
import { emptyLocation } from "../lib/store/testing/location.ts";
import { startToolgate } from "./support/server.ts";

// Two server processes on one database: PostgreSQL under `npm run test:postgres`, and otherwise one SQLite file.
test.describe.configure({ mode: "default", timeout: 180_000 });

let location: Awaited<ReturnType<typeof emptyLocation>>;
let first: Awaited<ReturnType<typeof startToolgate>>;
let second: typeof first;

test.beforeAll(async () => {
  location = await emptyLocation();
  // At the same moment, so that both find a database with no tables and no samples.
  [first, second] = await Promise.all([startToolgate({ location }), startToolgate({ location })]);
});

test.afterAll(async () => {
  await Promise.all([first?.close(), second?.close()]);
  await location.remove();
});

const send = (server, path, body, method = body ? "POST" : "GET") =>
  fetch(`${server.url}/api${path}`, { method, body: JSON.stringify(body), headers: { connection: "close" } });

async function api(...request) {
  const response = await send(...request);
  const body = await response.json();
  expect(response.ok, JSON.stringify(body)).toBe(true);
  return body;
}

async function until(server, path, holds) {
  let reply: unknown;
  const poll = async () => {
    reply = await api(server, path);
    return Boolean(holds(reply));
  };
  await expect.poll(poll, { timeout: 60_000, intervals: [50] }).toBe(true);
  return reply;
}

const ofType = (events, type) => events.filter((event) => event.type === type);
const untilEvent = (server, id, type) =>
  until(server, `/runs/${id}`, ({ events }) => ofType(events, type)[0]);

/** The events of a run, from its stream, as they come. */
async function* watch(server, id) {
  let text = "";
  for await (const chunk of (await send(server, `/runs/${id}/events`)).body.pipeThrough(
    new TextDecoderStream(),
  )) {
    const lines = (text + chunk).split("\n");
    text = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

const either = (n) => (n % 2 ? first : second);
const atOnce = (count, work) => Promise.all(Array.from({ length: count }, (_, n) => work(either(n), n)));

async function workspaceWith(tool) {
  const tools = [{ name: "build_report", description: "Build the report", ...tool }];
  return (await api(first, "/workspaces", { name: "Team", tools })).id;
}

const taking = (delayMs) => ({ behavior: { type: "mock", responses: [{ result: "Ready", delayMs }] } });
const start = async (server, tool) =>
  (await api(server, "/runs", { workspaceId: await workspaceWith(tool), prompt: "Build the report" })).id;

test("both have each sample once", async () => {
  const { samples } = await api(first, "/server");
  const { workspaces } = await api(second, "/workspaces");
  const names = samples.map(({ name }) => name);
  expect(workspaces.map(({ name }) => name).filter((name) => names.includes(name))).toEqual(names);
});

test("a run that is started on one is watched and approved on the other", async () => {
  const id = await start(first, { needsApproval: true });
  const seen = [];
  for await (const event of watch(second, id)) {
    seen.push(event);
    if (event.type === "approval-requested")
      await api(second, `/runs/${id}/approvals/${event.approvalId}`, { approve: true });
  }
  expect(ofType(seen, "approval-granted")).toHaveLength(1);
  expect(ofType(seen, "tool-succeeded")).toHaveLength(1);
  expect(await api(first, `/runs/${id}`)).toMatchObject({ status: "completed", events: seen });
});

test("a run that one is working on is stopped from the other", async () => {
  const id = await start(first, taking(600_000));
  const seen = [];
  for await (const event of watch(first, id)) {
    seen.push(event);
    if (event.type === "tool-started") await api(second, `/runs/${id}/stop`, {});
  }
  expect(seen.slice(-2)).toMatchObject([{ type: "tool-started" }, { type: "run-ended", status: "stopped" }]);
});

test("a mission runs once under 40 approvals that are spread over both", async () => {
  const mission = { workspaceId: "missions", mode: "mission", prompt: "Calculate what is 100 + 50" };
  const { id } = await api(first, "/runs", mission);
  const answers = await atOnce(40, (server) => send(server, `/missions/${id}/approve`, {}));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, ...Array(39).fill(409)]);
  const { status, events } = await api(second, `/runs/${id}`);
  expect([status, ofType(events, "tool-started").length]).toEqual(["completed", 1]);
  const { records } = await api(first, "/audit");
  expect(records.filter((record) => record.mission_id === id)).toHaveLength(1);
});

test("edits that are made through both at once add up", async () => {
  const path = `/workspaces/${await workspaceWith({})}`;
  await atOnce(20, (server, n) =>
    Promise.all([
      api(server, path, { edits: [{ type: "put-tool", tool: { name: `tool_${n}` } }] }, "PATCH"),
      api(server, `${path}/cases`, { cases: [{ called: `wrong_${n}` }, { called: "by_all" }] }),
    ]),
  );
  const { tools, revision } = await api(second, path);
  expect([tools.length, revision]).toEqual([21, 21]);
  expect((await api(first, `${path}/cases`)).cases).toHaveLength(21);
});

test("when one is killed, the other has all that it had, and goes on with its work", async () => {
  const waiting = await untilEvent(first, await start(first, { needsApproval: true }), "approval-requested");
  const running = await untilEvent(first, await start(first, taking(600_000)), "tool-started");
  const { id } = await api(first, "/batches", {
    workspaceId: await workspaceWith(taking(300)),
    prompts: Array(20).fill({ prompt: "Build the report", expected: ["build_report"] }),
    columns: ["layered"],
    concurrency: 2,
  });
  const before = await until(first, `/batches/${id}`, ({ progress }) => progress.done > 0);
  await first.kill();

  await api(second, `/runs/${waiting.id}/approvals/${waiting.events.at(-1).approvalId}`, { approve: true });
  expect((await untilEvent(second, waiting.id, "run-ended")).status).toBe("completed");
  const { events } = await untilEvent(second, running.id, "run-ended");
  expect(events).toEqual([...running.events, expect.objectContaining({ status: "interrupted" })]);
  const { cells, columns } = await until(second, `/batches/${id}`, ({ status }) => status === "completed");
  expect(cells).toEqual(expect.arrayContaining(before.cells.filter(([{ score }]) => score)));
  expect(columns[0].summary.metrics.reachedExpected).toMatchObject({ hits: 20, n: 20 });

  await first.startAgain();
  expect((await api(first, `/runs/${running.id}`)).events).toEqual(events);
});
