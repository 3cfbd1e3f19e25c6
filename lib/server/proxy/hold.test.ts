import OpenAI from "openai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { startProvider } from "../../models/testing/provider-server.ts";
import { readEvents } from "../../store/event-rows.ts";
import { saveRecorded } from "../../store/recorded-runs.ts";
import { openServices, sharedServices } from "../open-services.ts";
import { answerApproval, stopRun } from "../runs/steer.ts";
import { ok, outcome, respond, restart, settled, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, newWorkspace } from "../testing/runs.ts";
import { QUEUE_LIMITS } from "./recorder.ts";
import { TROUBLES } from "./testing/troubles.ts";
import { getProxy } from "./upstream.ts";

useApp();

const parameters = { type: "object", properties: { amount: { type: "number" } } };
const ASK = {
  model: "m",
  messages: [{ role: "user", content: "Refund it" }],
  tools: ["refund", "deploy"].map((name) => ({ type: "function", function: { name, parameters } })),
};
const RULE = {
  name: "Big",
  tools: ["refund"],
  when: "args.amount > 500",
  action: "ask",
  message: "Over 500.",
};
const refund = (amount) => ({ name: "refund", arguments: { amount } });
const BIG = { calls: [refund(900)] };
const SORRY = { text: "Sorry." };

const WAYS = {
  whole: (client, options) => client.chat.completions.create(ASK, options),
  streamed: (client, options) => client.chat.completions.stream(ASK, options).finalChatCompletion(),
};

const until = (holds) => vi.waitUntil(holds, { timeout: 30_000, interval: 20 });
const amountsIn = ({ choices }) =>
  (choices[0].message.tool_calls ?? []).map((call) => JSON.parse(call.function.arguments).amount);
const read = ({ id }) => ok("GET", `/api/runs/${id}`);

async function proxy(script, settings = {}, policy = {}) {
  const upstream = await startProvider("openai-compatible", script);
  onTestFinished(upstream.close);
  const workspaceId = await newWorkspace({ rules: [RULE], policy });
  const path = `/api/workspaces/${workspaceId}`;
  await ok("PATCH", `${path}/proxy`, {
    mode: "enforce",
    approvalWaitSeconds: 60,
    upstream: { provider: "openai-compatible", baseUrl: upstream.baseUrl },
    ...settings,
  });
  const fetch = (url, { method, body, signal }) => respond(method, url, body, {}, signal);
  return {
    path,
    workspaceId,
    client: new OpenAI({ baseURL: `http://localhost:3000${path}/v1`, apiKey: "none", maxRetries: 0, fetch }),
    /** What the model was last told of a call. */
    told: () => upstream.requests.at(-1).body.messages.at(-1).content,
    /** The run, once it waits. It is found in memory, which needs no database. */
    async held() {
      const { recorder } = await sharedServices();
      return read({ id: await until(() => recorder.waitingIn(workspaceId)[0]) });
    },
  };
}

describe.each(Object.entries(WAYS))("a reply that is %s", (_, ask) => {
  test("is held only for the call that asks, and has it after one approval", async () => {
    const { client, held, path } = await proxy([{ calls: [refund(5)] }, BIG]);
    expect(amountsIn(await ask(client))).toEqual([5]);
    const reply = ask(client);
    const run = await held();
    const listed = await until(async () => (await ok("GET", "/api/runs?status=waiting&mode=proxy")).runs[0]);
    expect(listed.id).toBe(run.id);
    expect((await ok("GET", `${path}/proxy`)).waiting).toEqual([run.id]);

    const answers = [1, 2, 3].map(() => outcome("POST", approvalOf(run), { approve: true }));
    expect((await Promise.all(answers)).sort()).toEqual(["200", "409 not-waiting", "409 not-waiting"]);
    expect(amountsIn(await reply)).toEqual([900]);
    const types = (await settled(run.id)).events.slice(run.events.length).map(({ type }) => type);
    expect(types).toEqual(["approval-granted", "run-ended"]);
    expect((await ok("GET", `${path}/proxy`)).waiting).toEqual([]);
  });

  test("tells the model of a denial, for a tool that always asks too", async () => {
    const { client, held, told } = await proxy([{ calls: [{ name: "deploy", arguments: {} }] }, SORRY]);
    const reply = ask(client);
    await ok("POST", approvalOf(await held()), { approve: false });
    expect((await reply).choices[0].message).toMatchObject({ content: "Sorry." });
    expect(told()).toContain("The user denied the call to 'deploy'");
  });

  test("fails closed when the one wait for all its calls is over", async () => {
    const script = [{ calls: [refund(900), refund(901)] }, { calls: [refund(900), refund(902)] }, SORRY];
    const { client, held, told } = await proxy(script, { approvalWaitSeconds: 1 });
    const reply = ask(client);
    const run = await held();
    expect(amountsIn(await reply)).toEqual([]);
    expect(told()).toMatch(/nobody answered in time.*Over 500/);
    expect(await outcome("POST", approvalOf(run), { approve: true })).toBe("409 not-waiting");
    const ended = await settled(run.id);
    expect(eventsOf(ended, "approval-denied").map(({ timedOut }) => timedOut)).toEqual(Array(4).fill(true));
    const deadlines = new Set(
      eventsOf(ended, "approval-requested").flatMap(({ expiresAt }) => expiresAt ?? []),
    );
    expect(deadlines.size).toBe(1);
    expect(eventsOf(ended, "approval-denied")[0].at).toBeGreaterThanOrEqual([...deadlines][0]);
  });

  test("keeps an error's status after a short wait", async () => {
    const { client, held } = await proxy([BIG], {}, { maxRetries: 0 });
    const reply = ask(client).catch((error) => error);
    await ok("POST", approvalOf(await held()), { approve: false });
    expect(await reply).toMatchObject({ status: 422, code: "call-rejected" });
  });

  test.each([
    ["the agent hangs up", (_, agent) => agent.abort(), "stopped"],
    ["the run is stopped", ({ id }) => ok("POST", `/api/runs/${id}/stop`), "stopped"],
    ["the server shuts down", () => restart(), "interrupted"],
  ])("ends when %s", async (_, end, status) => {
    const { client, held } = await proxy([BIG]);
    const agent = new AbortController();
    const reply = ask(client, { signal: agent.signal }).catch((error) => error);
    const run = await held();
    await end(run, agent);
    await until(async () => (await read(run)).status === status);
    expect(await outcome("POST", approvalOf(run), { approve: true })).toBe("409 not-waiting");
    expect(await reply).toBeInstanceOf(Error);
  });
});

test("a stream that waits long gets comments, and then its call or its error", async () => {
  const { client, held, path } = await proxy([BIG, BIG, BIG], {}, { maxRetries: 0 });
  const raw = respond("POST", `${path}/v1/chat/completions`, { ...ASK, stream: true });
  const first = await held();
  const replies = [1, 2].map(() => WAYS.streamed(client).catch((error) => error));
  const waiting = await until(async () => {
    const { waiting } = await ok("GET", `${path}/proxy`);
    return waiting.length === 3 && waiting.filter((id) => id !== first.id);
  });
  const { now } = Date;
  vi.spyOn(Date, "now").mockImplementation(() => now() + 6_000);
  const reader = (await raw).body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await reader.read()).value).toBe(": waiting\n\n");
  await reader.cancel();
  await until(async () => (await read(first)).status === "stopped");

  for (const [place, id] of waiting.entries())
    await ok("POST", approvalOf(await read({ id })), { approve: place === 0 });
  const ends = await Promise.all(replies);
  expect(amountsIn(ends.find((end) => end.choices))).toEqual([900]);
  expect(ends.find((end) => !end.choices)).toMatchObject({ status: undefined, code: "call-rejected" });
});

test("each call asks in turn, and one approval covers one call however a retry repeats it", async () => {
  const { client, held } = await proxy([
    { calls: [refund(900), refund(700)] },
    { calls: [refund(900), refund(900)] },
    SORRY,
  ]);
  const reply = WAYS.whole(client);
  const asked = [];
  for (const approve of [true, false, false]) {
    const run = await held();
    asked.push(run.events.at(-1).arguments.amount);
    await ok("POST", approvalOf(run), { approve });
  }
  expect([asked, amountsIn(await reply)]).toEqual([[900, 700, 900], [900]]);
});

test("nothing waits in observe mode, with a wait of zero, or without a run in which to answer", async () => {
  expect(amountsIn(await WAYS.streamed((await proxy([BIG], { mode: "observe" })).client))).toEqual([900]);
  const unset = await proxy([BIG, SORRY], { approvalWaitSeconds: undefined });
  await WAYS.whole(unset.client);
  expect(unset.told()).toContain("nobody has given it. Over 500.");

  const before = { ...QUEUE_LIMITS };
  onTestFinished(() => Object.assign(QUEUE_LIMITS, before));
  QUEUE_LIMITS.runs = 0;
  const unrecorded = await proxy([BIG, SORRY]);
  await WAYS.whole(unrecorded.client);
  expect(unrecorded.told()).toBe(unset.told());
});

test.each(["observe", "enforce"])(
  "the list of runs counts a call that got no approval in %s mode",
  async (mode) => {
    const { client, workspaceId } = await proxy([BIG, SORRY], { mode, approvalWaitSeconds: 0 });
    await WAYS.streamed(client);
    const list = async () => (await ok("GET", `/api/runs?workspaceId=${workspaceId}`)).runs;
    await expect.poll(list).toMatchObject([{ status: "completed", calls: 1, rejections: 0, unapproved: 1 }]);
  },
);

test("the wait is whole seconds up to an hour, and other changes leave it alone", async () => {
  const { path } = await proxy([], { approvalWaitSeconds: 3_600 });
  for (const approvalWaitSeconds of [-1, 1.5, 3_601, "60", null])
    expect(await outcome("PATCH", `${path}/proxy`, { approvalWaitSeconds })).toBe("400 invalid-request");
  expect(await ok("PATCH", `${path}/proxy`, { mode: "observe" })).toMatchObject({
    approvalWaitSeconds: 3_600,
  });
  expect(await ok("PATCH", `${path}/proxy`, { approvalWaitSeconds: 0 })).toMatchObject({
    mode: "observe",
    approvalWaitSeconds: 0,
  });
});

test.each(Object.entries(TROUBLES))(
  "while the database is %s, an approval on the same server counts, and a wait ends",
  async (_, prepare) => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const [begin, end] = await prepare();
    const patient = await proxy([BIG]);
    const brief = await proxy([BIG, SORRY], { approvalWaitSeconds: 1 });
    await begin();
    const reply = WAYS.whole(patient.client);
    const run = await patient.held();
    await ok("POST", approvalOf(run), { approve: true });
    expect(amountsIn(await reply)).toEqual([900]);
    expect(amountsIn(await WAYS.whole(brief.client))).toEqual([]);
    expect(brief.told()).toContain("nobody answered in time");
    await end();
    await until(async () => !(await sharedServices()).recorder.find(run.id));
    expect(eventsOf(await read(run), "approval-granted")).toHaveLength(1);
  },
  60_000,
);

describe("another server on the same database", () => {
  async function heldWithOther(script) {
    const { client, held, workspaceId } = await proxy(script);
    const other = await openServices((await sharedServices()).settings);
    const reply = WAYS.streamed(client).catch((error) => error);
    const answer = ({ id, events }, approve) =>
      answerApproval(other, id, events.at(-1).approvalId, { approve }).then(
        () => "200",
        ({ code }) => `409 ${code}`,
      );
    async function stored() {
      const run = await held();
      await until(async () => (await readEvents(other.db, run.id)).length === run.events.length);
      return run;
    }
    return { run: await stored(), held: stored, other, reply, answer, workspaceId };
  }

  test("sees the run wait, leaves it to its server, and answers each of its calls once", async () => {
    const { run, held, other, reply, answer, workspaceId } = await heldWithOther([
      { calls: [refund(900), refund(700)] },
      SORRY,
    ]);
    expect((await getProxy(other, workspaceId)).waiting).toEqual([run.id]);
    // The run's own first lease is over, and its server's heartbeat alone keeps it.
    await other.db.updateTable("runs").set({ lease_until: 0 }).execute();
    await (await sharedServices()).keeper.beat();
    await other.keeper.beat();

    const answers = await Promise.all([answer(run, true), answer(run, true)]);
    expect(answers.sort()).toEqual(["200", "409 not-waiting"]);
    const next = await held();
    expect([await answer(run, true), await answer(next, false)]).toEqual(["409 not-waiting", "200"]);
    expect(amountsIn(await reply)).toEqual([900]);
    expect(await other.db.selectFrom("posted_answers").selectAll().execute()).toEqual([]);
    await other.close();
  });

  test.each([true, false])(
    "and this one answer at once, and only the winner is told so (%s)",
    async (approve) => {
      const { run, other, reply, answer } = await heldWithOther([BIG, SORRY]);
      const answers = await Promise.all([answer(run, true), outcome("POST", approvalOf(run), { approve })]);
      expect(answers.toSorted()).toEqual(["200", "409 not-waiting"]);
      expect(amountsIn(await reply)).toEqual(approve || answers[0] === "200" ? [900] : []);
      await other.close();
    },
  );

  test.each([
    ["stops the run", (other, id) => stopRun(other, id), "stopped"],
    [
      "takes this one for dead",
      (other) => {
        vi.spyOn(other.clock, "now").mockReturnValue(other.clock.now() + 60_000);
        return other.keeper.beat();
      },
      "interrupted",
    ],
  ])("%s, after which no approval here lets the call through", async (_, end, status) => {
    const { run, other, reply } = await heldWithOther([BIG]);
    await end(other, run.id);
    expect(await outcome("POST", approvalOf(run), { approve: true })).toBe("409 not-waiting");
    expect(await reply).toMatchObject({ code: "run-stopped" });
    expect((await read(run)).status).toBe(status);
    await other.close();
  });

  test("that has died leaves a run that ends, and an answer that claims nothing", async () => {
    const { client, held } = await proxy([BIG]);
    WAYS.whole(client).catch(() => {});
    const live = await held();
    const { db, recorder, clock } = await sharedServices();
    const lease = { owner: "dead", until: clock.now() + 1_000 };
    const id = `${live.id.slice(0, -3)}zzz`;
    await saveRecorded(db, [
      { ...recorder.find(live.id).run, id, conversationId: "c", lease, storedSnapshots: 0 },
    ]);
    await ok("POST", `/api/runs/${live.id}/stop`);
    expect(await outcome("POST", approvalOf({ ...live, id }), { approve: true })).toBe("409 not-waiting");
    expect((await read({ id })).status).toBe("interrupted");
  });
});
