import { expect, test } from "vitest";
import { ok, respond, restart, storedText, useApp } from "../testing/app.ts";
import { loadReleasedDatabase, releasedRows, releasedText } from "../testing/released-database.ts";
import { newWorkspace } from "../testing/runs.ts";
import { callTo, rawProxy } from "./testing/raw-upstream.ts";

useApp();

const SECRET = "sk-in-the-body";
const KEYS = { api_key: SECRET, extra_headers: { Authorization: `Bearer ${SECRET}` } };

async function expectBlanked(id) {
  const request = await ok("GET", `/api/runs/${id}/steps/1/request`);
  expect(request.http.body).toMatchObject({ api_key: "[key]", extra_headers: { Authorization: "[key]" } });
  const file = await (await respond("GET", `/api/runs/${id}/export`)).text();
  await restart();
  expect([file, await storedText()].map((text) => text.includes(SECRET))).toEqual([false, false]);
}

test.each(["observe", "enforce"])(
  "in %s mode, a key in the body goes upstream and nowhere else",
  async (mode) => {
    const { ask, requests, replies } = await rawProxy(mode);
    if (mode === "enforce") replies.push(callTo("fnid"));
    replies.push({ error: { message: `Unknown field with the value ${SECRET}` } });
    const tools = [{ type: "function", function: { name: "find" } }];
    const { id } = await ask(
      JSON.stringify({ model: "m", messages: [{ role: "user", content: "Hi" }], tools, ...KEYS }),
    );

    for (const { body } of requests) expect(JSON.parse(body)).toMatchObject(KEYS);
    expect(JSON.stringify(await ok("GET", `/api/runs/${id}`))).toContain("with the value [key]");
    await expectBlanked(id);
  },
);

test("a key that the release stored is gone after the upgrade", async () => {
  const { id } = releasedRows("runs").find(({ heading }) => heading.proxy);
  await loadReleasedDatabase({
    change: (table, row) => {
      if (row.value?.http) Object.assign(row.value.http.body, KEYS);
      row.value?.httpTools?.push({ type: "mcp", authorization: SECRET });
      if (table === "events" && row.run_id === id && row.event.type === "run-ended")
        row.event.message = `Refused ${SECRET}`;
      return row;
    },
  });
  await expectBlanked(id);
});

test("a key in a run file is not imported", async () => {
  const file = JSON.parse(releasedText("files/proxied-run.json"));
  Object.assign(file.requests[0].http.body, KEYS);
  file.events.at(-1).message = `Refused ${SECRET}`;
  const { runs } = await ok("POST", `/api/run-imports?workspaceId=${await newWorkspace()}`, file);
  await expectBlanked(runs[0].id);
});
