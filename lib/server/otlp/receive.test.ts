import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { sum } from "../../base/collections.ts";
import {
  answer,
  CHAT,
  calling,
  chat,
  DEFINITIONS,
  errand,
  exportOf,
  longIds,
  loop,
  said,
  span,
  system,
  toolSpan,
  user,
  withMessageEvents,
} from "../../logs/spans/testing/spans.ts";
import { pruneLogs } from "../../store/insights/deletion.ts";
import { openServices, sharedServices } from "../open-services.ts";
import { readSettings } from "../settings.ts";
import { ok, restart, storedText, useApp } from "../testing/app.ts";
import { receive } from "./receive.ts";
import { errands, JSON_TYPE, receiver, rowsOf } from "./testing/receiver.ts";

useApp();

const DAY = 86_400_000;

const shuffled = (items, seed = 1) =>
  fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { seed, numRuns: 1 })[0];

const quietly = () => vi.spyOn(console, "warn").mockImplementation(() => {});

async function storedIn({ id }) {
  const { db } = await sharedServices();
  const rows = await db
    .selectFrom("logged_conversations")
    .select("body")
    .where("workspace_id", "=", id)
    .execute();
  return rows.map(({ body }) => body).sort();
}

/** An agent's run in one trace. Only a tool's span shows that the policy could not be read. */
const underAgent = (run, ids = (n) => `call_${n}`) => [
  ...loop(errand(ids), { first: 100 * run, at: run, trace: run }),
  toolSpan({ id: 100 * run + 50, at: run + 33, trace: run, error: "Timeout" }, "read_policy", ids(4), {}),
  span({
    id: 100 * run + 51,
    at: run,
    end: 99,
    trace: run,
    attributes: { "gen_ai.operation.name": "invoke_agent", "gen_ai.conversation.id": `talk ${run}` },
  }),
];

const SCENES = {
  "agents whose runs are alike": [[1, 2].flatMap((run) => underAgent(run)), { ...errands(2), failed: 6 }],
  "plain loops": [
    [1, 2].flatMap((run) => loop(errand(longIds(run)), { first: 100 * run, at: run })),
    errands(2),
  ],
  "log events": [
    loop(errand().slice(0, 7), { write: withMessageEvents }),
    { conversations: 1, calls: 4, failed: 1, rejected: 2 },
  ],
  "a session that repeats no history": [
    [1, 2, 3].map((id) =>
      chat({ id, trace: id }, [user(`Turn ${id}`)], calling([`c${id}`, "read_policy", { topic: "a" }]), {
        "session.id": "one",
      }),
    ),
    { conversations: 1, calls: 3, failed: 0, rejected: 0 },
  ],
};

describe.each(Object.entries(SCENES))("%s", (_, [items, expected]) => {
  test("give the same conversations in any order, sent twice, and across a restart", async () => {
    quietly();
    const [inOrder, mixed] = [await receiver(DEFINITIONS), await receiver(DEFINITIONS)];
    await inOrder.send(items.filter((item) => "eventName" in item));
    await inOrder.send(items.filter((item) => !("eventName" in item)));
    expect(await inOrder.counts()).toEqual(expected);

    for (const [place, item] of shuffled([...items, ...items.slice(0, 3)]).entries()) {
      if (place === 3) await restart();
      await mixed.send([item]);
    }
    expect(await mixed.counts()).toEqual(expected);
    expect(await storedIn(mixed)).toEqual(await storedIn(inOrder));
  });
});

test("more runs that are alike than are ever compared still count one by one", async () => {
  const { send, counts } = await receiver();
  const runs = Array.from({ length: 20 }, (_, run) =>
    loop(errand().slice(0, 5), { first: 100 * (run + 1), at: 0 }),
  );
  for (const each of runs.flatMap(([first]) => first)) await send([each]);
  for (const each of runs.flatMap(([, second]) => second)) await send([each]);
  expect(await counts()).toMatchObject({ conversations: 20, calls: 40 });
});

test("a large export, stored in several transactions, counts each call once", async () => {
  const { send, counts } = await receiver();
  const runs = Array.from({ length: 45 }, (_, run) =>
    loop(errand(), { first: 100 * (run + 1), trace: run + 1 }),
  );
  await send(shuffled(runs.flat()));
  expect(await counts()).toEqual(errands(45));
});

test("two servers may take the spans of one conversation at once", async () => {
  const { id, counts } = await receiver();
  const servers = [await sharedServices(), await openServices(readSettings())];
  const sent = shuffled([1, 2].flatMap((run) => underAgent(run, longIds(run)))).map((each, place) => {
    const body = JSON.stringify(exportOf([each]));
    const request = new Request("http://localhost", { method: "POST", headers: JSON_TYPE, body });
    return receive(servers[place % 2], id, "traces", request);
  });
  await Promise.all(sent).finally(servers[1].close);
  expect(await counts()).toEqual({ ...errands(2), failed: 6 });
});

test("what is stored grows with a conversation's length, and not with its square", async () => {
  async function charactersFor(steps) {
    const before = sum((await rowsOf("snapshots")).map(({ value }) => value.length));
    const { send, counts } = await receiver();
    const messages = Array.from({ length: steps }, (_, step) => [
      calling([`c${step}`, "read_policy", { topic: `${steps}` }]),
      answer(`c${step}`, `${steps} ${step} `.repeat(100)),
    ]);
    const spans = loop([system("Read on"), user("Go"), ...messages.flat(), said("Done")]);
    for (let from = 0; from < spans.length; from += 10) await send(spans.slice(from, from + 10));
    expect(await counts()).toMatchObject({ conversations: 1, calls: steps });
    return sum((await rowsOf("snapshots")).map(({ value }) => value.length)) - before;
  }
  expect(await charactersFor(80)).toBeLessThan(5 * (await charactersFor(20)));
});

test("other spans and other attributes are not kept", async () => {
  const { send } = await receiver();
  const secret = "sk-0123456789abcdef0123";
  await send([span({ id: 1, attributes: { "db.statement": "select 1", "session.id": "visitor" } })]);
  expect(await rowsOf("span_groups")).toEqual([]);

  const definitions = [...DEFINITIONS, { type: "mcp", server_label: "shop", authorization: secret }];
  await send([
    chat({ id: 2, error: `Wrong key ${secret}` }, [user("Go on")], undefined, {
      "http.request.header.authorization": `Bearer ${secret}`,
      "llm.invocation_parameters": JSON.stringify({ api_key: secret }),
      "gen_ai.tool.definitions": JSON.stringify(definitions),
    }),
    toolSpan({ id: 3 }, "find_orders", "a", { options: { api_key: secret } }, `Used ${secret}`),
  ]);
  expect(storedText()).toContain("Go on");
  expect(storedText()).not.toContain(secret);
});

describe("spans are deleted", () => {
  const left = async () =>
    Promise.all(["span_groups", "span_keys", "snapshots"].map(async (table) => (await rowsOf(table)).length));
  async function filled() {
    quietly();
    const workspace = await receiver();
    await workspace.send([...loop(errand()), span({ id: 9, trace: 9, attributes: CHAT })]);
    expect(await left()).not.toContain(0);
    return workspace;
  }

  test("with their workspace", async () => {
    await ok("DELETE", (await filled()).path);
    expect(await left()).toEqual([0, 0, 0]);
  });

  test("with their day's log, and can then be sent again", async () => {
    const { path, send, counts } = await filled();
    await send(loop(errand(), { first: 200, at: DAY }));
    const { logs } = await ok("GET", `${path}/logs`);
    await ok("DELETE", `/api/logs/${logs.find(({ name }) => name.endsWith("03-05")).id}`);
    expect([await counts(), await rowsOf("span_groups")]).toMatchObject([errands(1), { length: 1 }]);
    await send(loop(errand()));
    expect(await counts()).toEqual(errands(2));
  });

  test("by pruning, even those that made no conversation", async () => {
    const { send } = await filled();
    await send([span({ id: 8, trace: 8, at: DAY, attributes: CHAT })]);
    const { db } = await sharedServices();
    await pruneLogs(db, Date.now() - DAY);
    await pruneLogs(db, Date.now() + DAY, { dryRun: true });
    expect(await rowsOf("span_groups")).toHaveLength(3);
    await pruneLogs(db, Date.now() + DAY);
    expect(await left()).toEqual([0, 0, 0]);
  });
});
