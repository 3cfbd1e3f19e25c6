import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runReplySchema } from "../../contract/replies.ts";
import { call, calling, DONE, resultsIn, scriptedProvider } from "../../run/testing/scripted.ts";
import { openServices, sharedServices } from "../open-services.ts";
import { readSettings } from "../settings.ts";
import { ok, outcome, respond, restart, settled, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, newWorkspace, run, start } from "../testing/runs.ts";
import { stopRun } from "./steer.ts";

useApp();

const scripted = async (...script) => (await scriptedProvider(script)).model;
const read = (id) => ok("GET", `/api/runs/${id}`);
const until = (id, type) =>
  vi.waitUntil(async () => eventsOf(await read(id), type).length > 0, { timeout: 20_000, interval: 5 });

/** Another server on the same database. */
async function secondServer() {
  const services = await openServices(readSettings());
  onTestFinished(() => services.close());
  return services;
}

describe("a run", () => {
  test("needs only a workspace and a prompt", async () => {
    const done = await run({ prompt: "Show the git status", fault: { kind: "typo", name: "git_staus" } });
    expect(runReplySchema.parse(done)).toMatchObject({
      status: "completed",
      model: { provider: "simulated" },
      calls: 2,
      rejections: 1,
      mocked: 1,
    });
    expect(done.events.map(({ seq }) => seq)).toEqual(done.events.map((_, index) => index + 1));
  });

  test.each([
    ["404 not-found", { workspaceId: "absent" }],
    ["404 not-found", { workspaceId: "\0\ud800" }],
    ["404 not-found", { conversationId: "absent" }],
    ["404 not-found", { rerunOf: "absent" }],
    ["400 invalid-request", { prompt: " " }],
    ["400 invalid-request", { mode: "dance" }],
    ["400 invalid-request", { model: { provider: "openai-compatible", baseUrl: "not an address", id: "m" } }],
    ["400 invalid-request", { model: "manual", fault: { kind: "typo" } }],
  ])("is refused with %s for %j", async (expected, fields) => {
    expect(
      await outcome("POST", "/api/runs", { workspaceId: await newWorkspace(), prompt: "Go", ...fields }),
    ).toBe(expected);
    expect((await ok("GET", "/api/runs")).runs).toEqual([]);
  });

  test("keeps exactly what the model was sent at each step", async () => {
    const server = await scriptedProvider([calling("git_staus"), DONE]);
    const { id } = await run({ model: server.model });
    const { http } = await ok("GET", `/api/runs/${id}/steps/2/request`);
    expect(JSON.stringify(http.body)).toBe(JSON.stringify(server.requests[1].body));
    expect(await outcome("GET", `/api/runs/${id}/steps/3/request`)).toBe("404 not-found");
  });

  test("keeps NUL and lone surrogates in every text", async () => {
    const text = "a\0b\ud800c";
    const workspaceId = await newWorkspace({ name: text });
    const { id } = await run({
      workspaceId,
      prompt: text,
      model: await scripted(calling("git_status", { text }), { text }),
    });
    await restart();
    const done = await read(id);
    expect([done.title, done.events[0].prompt, done.events.at(-2).text]).toEqual([text, text, text]);
    expect(eventsOf(done, "tool-succeeded")[0].result.arguments).toEqual({ text });
    expect((await ok("GET", "/api/workspaces")).workspaces.at(-1).name).toBe(text);
  });

  test("goes on under its own configuration when the workspace is deleted", async () => {
    const waiting = await run({ model: await scripted(calling("deploy"), DONE) });
    await ok("DELETE", `/api/workspaces/${waiting.workspaceId}`);
    await ok("POST", approvalOf(waiting), { approve: true });
    expect(eventsOf(await settled(waiting.id), "tool-succeeded")).toHaveLength(1);
  });

  test("is listed newest first, by page and by filter", async () => {
    const [first, second, third] = [await run(), await run({ model: "manual" }), await run()];
    const ids = async (query) => (await ok("GET", `/api/runs?${query}`)).runs.map(({ id }) => id);
    const { next } = await ok("GET", "/api/runs?limit=2");
    expect(await ids("limit=2")).toEqual([third.id, second.id]);
    expect(await ids(`before=${next}`)).toEqual([first.id]);
    expect(await ids("status=waiting")).toEqual([second.id]);
    expect(await ids(`workspaceId=${third.workspaceId}`)).toEqual([third.id]);
    expect(await outcome("GET", "/api/runs?limit=0")).toBe("400 invalid-request");
  });
});

describe("a conversation", () => {
  test("takes one run at a time, and only in its own workspace", async () => {
    const { workspaceId, conversationId } = await run();
    const next = { workspaceId, conversationId, prompt: "More", model: "manual" };
    expect(await outcome("POST", "/api/runs", { ...next, workspaceId: await newWorkspace() })).toBe(
      "400 invalid-request",
    );
    const outcomes = await Promise.all([1, 2, 3].map(() => outcome("POST", "/api/runs", next)));
    expect(outcomes.sort()).toEqual(["201", "409 conversation-busy", "409 conversation-busy"]);
  });

  test("runs a message again from the same history under today's policy, and goes on from there", async () => {
    const server = await scriptedProvider([
      { text: "A" },
      calling("nope"),
      { text: "B" },
      calling("nope"),
      { text: "C" },
      DONE,
    ]);
    const { workspaceId, conversationId } = await run({ prompt: "one", model: server.model });
    const next = (fields) => run({ workspaceId, conversationId, model: server.model, ...fields });
    const original = await next({ prompt: "two" });
    await ok("PATCH", `/api/workspaces/${workspaceId}`, {
      edits: [{ type: "patch-policy", patch: { feedback: "bare" } }],
    });
    const rerun = await next({ prompt: "two", rerunOf: original.id });
    await next({ prompt: "three" });

    const said = server.requests
      .at(-1)
      .body.messages.map(({ content }) => content)
      .filter(Boolean);
    expect(said).toEqual(["one", "A", "two", "Tool 'nope' does not exist.", "C", "three"]);
    expect(rerun).toMatchObject({ rerunOf: original.id, previousId: original.previousId });
    expect(await read(original.id)).toEqual(original);
    expect((await ok("GET", `/api/conversations/${conversationId}`)).runs).toHaveLength(4);
  });
});

describe("the event stream", () => {
  const open = (id, headers, query = "") =>
    respond("GET", `/api/runs/${id}/events${query}`, undefined, headers);
  const eventsIn = (text) =>
    [...text.matchAll(/^id: (\d+)\ndata: (.*)$/gm)].map(([, id, data]) => ({
      ...JSON.parse(data),
      seq: Number(id),
    }));

  test("follows a run through a wait to its end", async () => {
    const { id } = await start({ model: await scripted(calling("deploy"), { text: "a\n\ndata: b" }) });
    const response = await open(id);
    const streamed = response.text();
    await ok("POST", approvalOf(await settled(id)), { approve: true });
    expect(response.headers.get("content-type")).toBe("text/event-stream");
    expect(eventsIn(await streamed)).toEqual((await read(id)).events);
  });

  test("resumes after Last-Event-ID, and the run goes on while nobody listens", async () => {
    const waiting = await run({ model: await scripted(calling("deploy"), DONE) });
    let seen = [];
    for await (const text of (await open(waiting.id)).body.pipeThrough(new TextDecoderStream())) {
      seen = eventsIn(text);
      if (seen.length > 0) break;
    }
    await ok("POST", approvalOf(waiting), { approve: true });
    const { events } = await settled(waiting.id);

    const rest = await open(waiting.id, { "last-event-id": String(seen.at(-1).seq) }, "?after=1");
    expect([...seen, ...eventsIn(await rest.text())]).toEqual(events);
    expect(eventsIn(await (await open(waiting.id, {}, "?after=2")).text())).toEqual(events.slice(2));
    expect(eventsIn(await (await open(waiting.id, { "last-event-id": "999" })).text())).toEqual([]);
  });

  test("refuses an unknown run and a bad id", async () => {
    expect((await open("absent")).status).toBe(404);
    expect((await open((await run()).id, { "last-event-id": "soon" })).status).toBe(400);
  });
});

describe("an approval", () => {
  test("counts once, however many answers race", async () => {
    const waiting = await run({ model: await scripted(calling("deploy"), DONE) });
    const outcomes = await Promise.all(
      [1, 2, 3, 4].map(() => outcome("POST", approvalOf(waiting), { approve: true })),
    );
    expect(outcomes.sort()).toEqual(["200", ...Array(3).fill("409 not-waiting")]);
    expect(eventsOf(await settled(waiting.id), "tool-started")).toHaveLength(1);
  });

  test("answers its own call and no later one", async () => {
    const first = await run({ model: await scripted({ calls: [call("deploy"), call("deploy")] }, DONE) });
    await ok("POST", approvalOf(first), { approve: false });
    const second = await settled(first.id);
    expect(await outcome("POST", approvalOf(first), { approve: true })).toBe("409 not-waiting");
    expect(await outcome("POST", `/api/runs/${first.id}/approvals/absent`, { approve: true })).toBe(
      "404 not-found",
    );
    expect(await outcome("POST", approvalOf(second), { approve: "yes" })).toBe("400 invalid-request");
    expect(await read(first.id)).toMatchObject({ status: "waiting", mocked: 0 });
  });

  test("can be given after a restart", async () => {
    const waiting = await run({ model: await scripted(calling("deploy"), DONE) });
    await restart();
    expect(await read(waiting.id)).toEqual(waiting);
    await ok("POST", approvalOf(waiting), { approve: true });
    expect((await settled(waiting.id)).status).toBe("completed");
  });
});

describe("stop", () => {
  test("ends a run once, keeps what was shown and hangs up on the model", async () => {
    const server = await scriptedProvider([{ text: "Well", end: "hang" }]);
    const { id } = await start({ model: server.model });
    await until(id, "text-delta");
    const replies = await Promise.all([1, 2].map(() => ok("POST", `/api/runs/${id}/stop`)));
    await server.requests[0].closed;
    expect(replies).toEqual([{ status: "stopped" }, { status: "stopped" }]);
    expect((await read(id)).events.slice(-2)).toMatchObject([{ text: "Well" }, { type: "run-ended" }]);
  });

  test("in the middle of a tool lets the conversation go on", async () => {
    const server = await scriptedProvider([calling("slow"), DONE]);
    const { id, ...place } = await start({ model: server.model });
    await until(id, "tool-started");
    await ok("POST", `/api/runs/${id}/stop`);
    expect((await run({ ...place, model: server.model })).status).toBe("completed");
    expect(resultsIn(server.requests[1].body.messages)).toEqual([
      expect.stringContaining("result is unknown"),
    ]);
  });

  test("closes an open approval", async () => {
    const waiting = await run({ model: await scripted(calling("deploy")) });
    await ok("POST", `/api/runs/${waiting.id}/stop`);
    expect(await outcome("POST", approvalOf(waiting), { approve: true })).toBe("409 not-waiting");
  });

  test("changes nothing about a run that has ended", async () => {
    expect(await ok("POST", `/api/runs/${(await run()).id}/stop`)).toEqual({ status: "completed" });
    expect(await outcome("POST", "/api/runs/absent/stop")).toBe("404 not-found");
  });

  test("reaches a run that another server holds", async () => {
    const server = await scriptedProvider([{ text: "Well", end: "hang" }]);
    const { id } = await start({ model: server.model });
    await until(id, "text-delta");
    await stopRun(await secondServer(), id);
    await server.requests[0].closed;
    expect((await read(id)).status).toBe("stopped");
  });
});

test("a user can play the model, one reply for each step", async () => {
  const { id } = await run({ model: "manual" });
  const reply = (step, body) => outcome("POST", `/api/runs/${id}/steps/${step}/reply`, body);
  expect(await reply(1, {})).toBe("400 invalid-request");
  expect(await reply(2, { text: "Early" })).toBe("409 not-waiting");
  expect(await reply(1, { calls: [{ name: "git_staus" }] })).toBe("200");
  await settled(id);
  expect(await reply(1, { text: "Late" })).toBe("409 not-waiting");
  expect(JSON.stringify(await ok("GET", `/api/runs/${id}/steps/2/request`))).toContain("Did you mean");

  expect(await reply(2, { calls: [{ name: "deploy", arguments: "{}" }] })).toBe("200");
  const waiting = await settled(id);
  expect(await reply(2, { text: "Instead of approving" })).toBe("409 not-waiting");
  await ok("POST", approvalOf(waiting), { approve: true });
  await settled(id);
  expect(await reply(3, { text: "Done" })).toBe("200");
  expect(await settled(id)).toMatchObject({ status: "completed", calls: 2, rejections: 1 });
});

describe("a lease", () => {
  async function busyRun() {
    const { id } = await start({ model: await scripted(calling("slow")) });
    await until(id, "tool-started");
    return read(id);
  }

  test("that lapses interrupts its run, keeps its events and spares a waiting one", async () => {
    const [busy, waiting, other] = [await busyRun(), await run({ model: "manual" }), await secondServer()];
    await other.keeper.beat();
    expect((await read(busy.id)).status).toBe("running");

    // As if its holder had died: nobody renews it.
    await other.db
      .updateTable("runs")
      .set({ lease_owner: "gone", lease_until: Date.now() - 1 })
      .where("id", "=", busy.id)
      .execute();
    await other.keeper.beat();
    expect((await read(busy.id)).events).toEqual([
      ...busy.events,
      expect.objectContaining({ status: "interrupted" }),
    ]);
    expect((await read(waiting.id)).status).toBe("waiting");
  });

  test("is renewed by its holder, even after a long pause", async () => {
    const { id } = await busyRun();
    const { db, keeper } = await sharedServices();
    await db.updateTable("runs").set({ lease_until: 0 }).execute();
    await keeper.beat();
    await (await secondServer()).keeper.beat();
    expect((await read(id)).status).toBe("running");
  });

  test("is let go, with the run's key, when another server ends the run", async () => {
    const [{ id }, waiting] = [await busyRun(), await run({ model: "manual" })];
    const { keeper } = await sharedServices();
    keeper.keys.set(id, "ended").set(waiting.id, "still needed");
    await stopRun(await secondServer(), id);
    await keeper.beat();
    expect([...keeper.keys.values()]).toEqual(["still needed"]);
  });

  test("is given up at once when the server shuts down", async () => {
    const { id } = await busyRun();
    await restart();
    expect((await read(id)).status).toBe("interrupted");
  });
});
