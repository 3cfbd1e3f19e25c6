import { expect, test } from "vitest";
import { runToEnd } from "../../run/testing/harness.ts";
import { calling, DONE, play } from "../../run/testing/scripted.ts";
import { casesFromRun } from "./from-run.ts";

const workspace = {
  tools: [{ name: "git_status", description: "Show the git status" }],
  intents: [{ name: "look", patterns: ["status"], allowedTools: ["git_*"] }],
};

const casesOf = ({ timeline, attempts }) =>
  attempts.map((attempt) => casesFromRun("run_1", timeline, attempt)[0]);

test("an injected fault makes a simulated case, under its intent", async () => {
  const run = await runToEnd(workspace, "Show the git status", {
    fault: { kind: "typo", name: "git_staus" },
  });
  expect(casesOf(run)).toEqual([
    {
      called: "git_staus",
      expected: null,
      intent: "look",
      kind: "typo",
      origin: "run",
      source: "run_1",
      simulated: true,
      proposed: "git_status",
    },
    undefined,
  ]);
});

test("a real model's miss keeps its arguments, and its proposal comes from the retry that succeeded", async () => {
  const run = await play(workspace, [
    calling("status", { short: true }),
    calling("git"),
    calling("git_status"),
    DONE,
  ]);
  expect(casesOf(run)[0]).toEqual({
    called: "status",
    expected: null,
    arguments: { short: true },
    origin: "run",
    source: "run_1",
    proposed: "git_status",
  });
});

test("nothing is proposed when the model gives up", async () => {
  const [item] = casesOf(await play(workspace, [calling("send_fax"), DONE]));
  expect(item).toMatchObject({ called: "send_fax", proposed: undefined });
});

test("a lookup on the way to the retry is not proposed", async () => {
  const mail = { name: "send_mail", parameters: { properties: { to: { type: "string" } } } };
  const find = {
    name: "find_contact",
    behavior: { type: "mock", responses: [{ result: "kofi@atlas.com" }] },
  };
  const run = await play({ tools: [mail, find] }, [
    calling("mail", { to: "kofi@example.com" }),
    calling("send_mail", { to: "kofi@example.com" }),
    calling("find_contact"),
    calling("send_mail", { to: "kofi@atlas.com" }),
    DONE,
  ]);
  expect(casesOf(run)[0]).toMatchObject({ called: "mail", proposed: "send_mail" });
});
