import { expect, test, vi } from "vitest";
import { LIGHT_TOOLS } from "../../insights/testing/logs.ts";
import { calling, DONE, scriptedProvider } from "../../run/testing/scripted.ts";
import { callTo, rawProxy } from "../proxy/testing/raw-upstream.ts";
import { ok, useApp } from "../testing/app.ts";
import { loadReleasedDatabase, releasedRows, releasedText } from "../testing/released-database.ts";
import { newWorkspace, run } from "../testing/runs.ts";

useApp();

const insightsOf = (id, query = "") => ok("GET", `/api/workspaces/${id}/insights${query}`);
const inTurn = (replies) => () => replies.shift() ?? DONE;

test("the Playground's runs are counted with the verdicts that they got, and simulated ones apart", async () => {
  const workspaceId = await newWorkspace();
  const { model } = await scriptedProvider(
    inTurn([calling("git_staus"), calling("git_status"), DONE, calling("git_status")]),
  );
  const { id, conversationId } = await run({ workspaceId, model });
  expect(await insightsOf(workspaceId)).toMatchObject({ conversations: 1, calls: 2 });
  await run({ workspaceId, model, conversationId });
  await run({ workspaceId, prompt: "Show the git status" });
  await ok("PATCH", `/api/workspaces/${workspaceId}`, {
    edits: [{ type: "patch-policy", patch: { gates: { name: false } } }],
  });

  expect(await insightsOf(workspaceId)).toMatchObject({
    ...{ conversations: 1, calls: 3, failed: 0, rejected: 1, worked: 0, recovered: 1, simulatedCalls: 1 },
    sources: [{ source: "playground" }],
    models: [{ model: model.id }],
  });
  expect(await insightsOf(workspaceId, "?simulated=only")).toMatchObject({ conversations: 1, calls: 1 });
  const [call] = (await ok("GET", `/api/workspaces/${workspaceId}/insights/calls?outcome=rejected`)).calls;
  expect(await ok("POST", `/api/calls/${call.id}/run`)).toEqual({ runId: id, callId: call.callId });

  await ok("DELETE", `/api/runs/${id}/conversation`);
  expect(await insightsOf(workspaceId)).toMatchObject({
    conversations: 0,
    calls: 0,
    problems: [],
    simulatedCalls: 1,
  });
});

test.each([
  ["observe", false, { calls: 3, failed: 2, rejected: 1, caught: 1, recovered: 2 }],
  ["enforce", false, { calls: 3, failed: 1, rejected: 1, blocked: 1, recovered: 2 }],
  ["enforce", true, { calls: 3, failed: 1, rejected: 1, blocked: 1, recovered: 2 }],
])(
  "an agent's loop through the proxy is one conversation, with its results (%s, looking meanwhile: %s)",
  async (mode, looks, counts) => {
    const { path, replies } = await rawProxy(mode);
    const id = path.split("/").at(-1);
    replies.push(callTo("turn_onn", '{"room": "attic"}'));
    for (const room of ["attic", "hall"]) replies.push(callTo("turn_on", JSON.stringify({ room })));
    const tools = LIGHT_TOOLS.map((tool) => ({ type: "function", function: tool }));
    const messages = [{ role: "user", content: "Lights, please" }];
    for (;;) {
      const { message } = (
        await ok("POST", `${path}/v1/chat/completions`, { model: "small", tools, messages })
      ).choices[0];
      if (looks) await insightsOf(id);
      if (!message.tool_calls) break;
      const [{ id: tool_call_id, function: called }] = message.tool_calls;
      messages.push(message, {
        role: "tool",
        tool_call_id,
        content: called.arguments.includes("attic") ? "Error: a secret room" : "Done",
      });
    }

    const expected = { conversations: 1, ...counts, sources: [{ source: "proxy" }] };
    await vi.waitFor(async () => expect(await insightsOf(id)).toMatchObject(expected), { timeout: 10_000 });

    const edits = [
      {
        type: "set-rules",
        rules: [{ name: "Attic", tools: ["*"], when: 'args.room == "attic"', action: "retry" }],
      },
    ];
    const replay = `/api/replays/${(await ok("POST", `${path}/replays`, { edits })).id}`;
    await vi.waitFor(
      async () =>
        expect(await ok("GET", replay)).toMatchObject({ status: "done", added: { rejected: 1, caught: 1 } }),
      { timeout: 20_000 },
    );

    const { runs } = await ok("GET", `/api/runs?workspaceId=${id}`);
    await ok("DELETE", `/api/runs/${runs.at(-1).id}/conversation`);
    expect((await insightsOf(id)).rejected).toBe(0);
    for (const each of runs.slice(0, -1)) await ok("DELETE", `/api/runs/${each.id}/conversation`);
    expect((await insightsOf(id)).calls).toBe(0);
  },
);

test("the runs that the release stored are counted, and each of their calls opens", async () => {
  await loadReleasedDatabase();
  const complaints = vi.spyOn(console, "error");
  const { workspace: id } = JSON.parse(releasedText("ids.json"));
  const ended = releasedRows("runs").filter((row) => row.workspace_id === id && row.ended_at !== null);
  const { calls, simulatedCalls } = await insightsOf(id);

  expect(calls + simulatedCalls).toBe(ended.reduce((sum, row) => sum + row.calls, 0));
  expect(complaints).not.toHaveBeenCalled();
  for (const query of ["", "?simulated=only"]) {
    for (const call of (await ok("GET", `/api/workspaces/${id}/insights/calls${query}`)).calls)
      expect(await ok("POST", `/api/calls/${call.id}/run`)).toMatchObject({ callId: call.callId });
  }
});
