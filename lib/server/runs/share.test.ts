import { readFileSync } from "node:fs";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { describe, expect, test } from "vitest";
import { SAMPLES } from "../../samples/index.ts";
import { sharedServices } from "../open-services.ts";
import { ok, outcome, respond, settled, useApp } from "../testing/app.ts";
import { approvalOf, eventsOf, newWorkspace, run } from "../testing/runs.ts";

useApp();

const VERSION_1 = readFileSync(new URL("../testing/released/files/run.json", import.meta.url), "utf8");
const WORKFLOW_SAMPLE = SAMPLES.find(({ workspace }) => workspace.mode === "workflow");
const MISSED = { prompt: "Show the git status", fault: { kind: "typo", name: "git_stauts" } };

const exported = async (id, format = "json") =>
  (await respond("GET", `/api/runs/${id}/export?format=${format}`)).text();
const titles = async (query) => (await ok("GET", `/api/runs?${query}`)).runs.map(({ title }) => title);

async function imported(body, workspaceId, query = "") {
  const { runs } = await ok(
    "POST",
    `/api/run-imports?workspaceId=${workspaceId ?? (await newWorkspace())}${query}`,
    body,
  );
  return ok("GET", `/api/runs/${runs[0].id}`);
}

const calling = (...names) =>
  names.flatMap((name) => [
    { role: "assistant", tool_calls: [{ id: "a", function: { name, arguments: "{}" } }] },
    { role: "tool", tool_call_id: "a", content: `answer to ${name}` },
  ]);

describe("a run file", () => {
  test("imports whole, and exports the same again", async () => {
    const original = await run(MISSED);
    const file = await exported(original.id);
    const copy = await imported(file);
    expect(copy).toMatchObject({
      imported: true,
      events: original.events,
      calls: 2,
      rejections: 1,
      mocked: 1,
    });
    const sent = (id) => ok("GET", `/api/runs/${id}/steps/2/request`);
    expect(await sent(copy.id)).toEqual(await sent(original.id));
    expect(JSON.parse(await exported(copy.id))).toEqual(JSON.parse(file));
  });

  test("of version 1 still opens", async () => {
    expect(await imported(VERSION_1)).toMatchObject({ status: "completed", rejections: 1 });
  });

  test("of a waiting run cannot be approved, continued or run again", async () => {
    const waiting = await run({ prompt: "deploy" });
    const { workspaceId } = waiting;
    const copy = await imported(await exported(waiting.id), workspaceId);
    expect([waiting.status, copy.status]).toEqual(["waiting", "stopped"]);
    expect(await outcome("POST", approvalOf({ ...waiting, id: copy.id }), { approve: true })).toBe(
      "409 not-waiting",
    );
    for (const link of [{ rerunOf: copy.id }, { conversationId: copy.conversationId }])
      expect(await outcome("POST", "/api/runs", { workspaceId, prompt: "Go", ...link })).toBe(
        "400 invalid-request",
      );
  });

  test("of a mission adds nothing to the audit log", async () => {
    const mission = await run({ prompt: "Show the git status", mode: "mission" });
    await ok("POST", approvalOf(mission), { approve: true });
    await settled(mission.id);
    const copy = await imported(await exported(mission.id));
    expect(await exported(copy.id, "markdown")).toMatch(
      /## Mission\n\n\*\*Approved.*## Selection.*## Audit record/s,
    );
    expect(await (await sharedServices()).db.selectFrom("audit_records").selectAll().execute()).toHaveLength(
      1,
    );
  });

  test("of a workflow shows its invented action, and is found by it", async () => {
    const { id: workspaceId, examples } = await ok("GET", `/api/workspaces/${WORKFLOW_SAMPLE.id}`);
    const { prompt, fault } = examples.find((example) => example.fault?.kind === "invented-action");
    const original = await run({ workspaceId, prompt, fault, mode: "workflow" });
    const copy = await imported(await exported(original.id));
    expect(copy.events).toEqual(original.events);
    expect(await exported(copy.id, "markdown")).toMatch(
      /Injected.*Workflow check.*Rejected.*Closest to.*Feedback.*Valid/s,
    );
    expect(await titles("mode=workflow&gate=name")).toHaveLength(2);
  });

  test("that waits for its code to be run arrives stopped, with the code to read", async () => {
    const waiting = await run({ prompt: "Show the git status", mode: "code" });
    const copy = await imported(await exported(waiting.id));
    expect([waiting.status, copy.status]).toEqual(["waiting", "stopped"]);
    expect(await exported(copy.id, "markdown")).toContain(eventsOf(waiting, "code-requested")[0].code.trim());
  });

  test("holds no MCP address and no unread file", async () => {
    const mcpServers = [{ name: "crm", url: "http://127.0.0.1:9/private", unconfirmed: true }];
    const workspaceId = await newWorkspace({ mcpServers, files: { "notes.txt": "private" } });
    expect(await exported((await run({ ...MISSED, workspaceId })).id)).not.toContain("private");
  });

  test.each([
    [(file) => ({ ...file, version: 2 }), "Update Toolgate"],
    [(file) => ({ ...file, events: [] }), "run-started"],
    [(file) => ({ ...file, events: [...file.events, file.events[2]] }), "nothing after `run-ended`"],
    [(file) => ({ ...file, config: {} }), "config.tools"],
  ])("is refused with the cause: %#", async (spoil, cause) => {
    const response = await respond(
      "POST",
      "/api/run-imports?workspaceId=coding-agent",
      spoil(JSON.parse(VERSION_1)),
    );
    expect((await response.json()).error.message).toContain(cause);
    expect(await titles("")).toEqual([]);
  });
});

describe.each(["markdown", "html"])("the %s export", (format) => {
  test("shows the rejection, the retry and every label", async () => {
    const text = await exported((await run(MISSED)).id, format);
    for (const part of [
      "Simulated model",
      "Injected: typo",
      "Mocked",
      "✗ name",
      "threshold",
      "Did you mean",
      "In answer to",
    ])
      expect(text).toContain(part);
  });

  test("ticks only the gates that had something to check", async () => {
    const text = await exported((await run(MISSED)).id, format);
    expect(text).toContain("✓ name");
    expect(text).toContain("nothing to check");
    expect(text).not.toMatch(/✓ (?:intent|arguments|order)/);
  });

  test("keeps text as text", async () => {
    const text = '</pre><img src="x"> `` ![a](b) | www.example.com\n```\n<img src="y">';
    const messages = [
      { role: "user", content: text },
      ...calling(text),
      { role: "assistant", content: text },
    ];
    const { id } = await imported({ model: text, messages, tools: [{ name: `${text}2` }] });
    const source = await exported(id, format);
    const options = { remarkPlugins: [remarkGfm], skipHtml: true };
    const render = (settings) => renderToStaticMarkup(createElement(Markdown, settings, source));
    const page = format === "html" ? source : render(options);
    expect(page).not.toMatch(/<img|<a |<script/);
    if (format === "markdown") expect(page).toBe(render({ ...options, skipHtml: false }));
    expect(page).toContain("would have given");
  });
});

test("the HTML export renders an answer's Markdown", async () => {
  const { id } = await imported([
    { role: "user", content: "Read `a.ts`, *please*" },
    ...calling("git_status"),
    { role: "assistant", content: "**Done**" },
  ]);
  const page = await exported(id, "html");
  expect(page).toContain("<h1>Read <code>a.ts</code>, *please*</h1>");
  expect(page).toContain("<strong>Done</strong>");
});

describe("a conversation's page", () => {
  const pageOf = (id) => exported(id, "html&scope=conversation");

  test("has every turn from any of its runs, each with its labels, and a step for each row", async () => {
    const first = await run(MISSED);
    const { workspaceId, conversationId } = first;
    const second = await run({ workspaceId, conversationId, prompt: "And <b>now</b>?" });
    await run({ workspaceId, rerunOf: second.id, prompt: second.title, policy: { maxRetries: 7 } });
    const page = await pageOf(first.id);
    expect(page).toMatch(/turn 1.*Injected: typo.*turn 2.*And &#60;b&#62;now.*Turn 2 is run again/s);
    for (const turn of page.split("<article").slice(1)) expect(turn).toContain("Simulated model");
    expect(page.match(/What it ran under/g)).toHaveLength(2);
    const steps = page.match(/class="step/g).length;
    expect(page).toContain(`${steps} of ${steps}`);
    expect(page).not.toContain("<script");
    expect(await outcome("GET", `/api/runs/${first.id}/export?scope=conversation`)).toBe(
      "400 invalid-request",
    );
  });

  test("has the messages that came with a proxied request, and with a run file", async () => {
    const first = await run(MISSED);
    const { workspaceId, conversationId } = first;
    const second = await run({ workspaceId, conversationId, prompt: "Thanks" });
    const copy = await imported(await exported(second.id));
    expect(await pageOf(copy.id)).toMatch(/Earlier messages.*Show the git status.*git_stauts.*<h1>Thanks/s);

    const messages = [
      { role: "user", content: "Status?" },
      ...calling("git_status"),
      { role: "user", content: "Thanks" },
    ];
    await ok("PATCH", `/api/workspaces/${workspaceId}/proxy`, { upstream: { provider: "simulated" } });
    await ok("POST", `/api/workspaces/${workspaceId}/v1/chat/completions`, { model: "simulated", messages });
    const [proxied] = (await ok("GET", "/api/runs?mode=proxy")).runs;
    expect(await pageOf(proxied.id)).toMatch(/Earlier messages.*Status\?.*answer to git_status.*<h1>Thanks/s);
  });
});

describe("a transcript", () => {
  const messages = [{ role: "user", content: "Status?" }, ...calling("git_stauts", "gitstat", "git_status")];

  test("gets verdicts beside its real results, and gives its misses", async () => {
    const copy = await imported(messages);
    expect(copy).toMatchObject({ status: "stopped", calls: 3, rejections: 2, imported: true });
    expect(eventsOf(copy, "call-rejected")[0].suggestions[0].name).toBe("git_status");
    expect(eventsOf(copy, "tool-succeeded")[0].result).toBe("answer to git_stauts");
    const { cases } = await ok("GET", `/api/runs/${copy.id}/misses`);
    expect(cases.map(({ called, proposed, simulated }) => [called, proposed, simulated])).toEqual([
      ["git_stauts", "git_status", undefined],
      ["gitstat", "git_status", undefined],
    ]);
  });

  test("is checked against its own tools, unless the workspace's are asked for", async () => {
    const body = { messages, tools: [{ name: "git_stauts" }, { name: "gitstat" }] };
    expect((await imported(body)).rejections).toBe(1);
    expect((await imported(body, undefined, "&catalog=workspace")).rejections).toBe(2);
  });

  test.each([
    ["the later of two messages", ["Review it", "No, ship it"], "ship"],
    ["an earlier message, if the later matches no rule", ["Review it", "Please"], "review"],
    ["words and not attachments", [[{ type: "image" }, { type: "text", text: "Ship it" }]], "ship"],
  ])("takes its intent from %s, and so does a recheck", async (_, contents, intent) => {
    const workspaceId = await newWorkspace({
      tools: [{ name: "review" }, { name: "ship" }],
      intents: [
        { name: "review", patterns: ["review", "image"], allowedTools: ["review"] },
        { name: "ship", patterns: ["ship"], allowedTools: ["ship"] },
      ],
    });
    const said = contents.map((content) => ({ role: "user", content }));
    const copy = await imported([...said, ...calling("ship")], workspaceId);
    expect(eventsOf(copy, "intent-classified")).toMatchObject([{ intent }]);
    expect(copy.rejections).toBe(intent === "ship" ? 0 : 1);
    const { verdict } = await ok("POST", `/api/runs/${copy.id}/steps/1/check`, { call: { name: "ship" } });
    expect(verdict.ok).toBe(intent === "ship");
  });

  test("keeps its log's time", async () => {
    const copy = await imported({ created: 1_700_000_000, messages });
    expect([copy.createdAt, eventsOf(copy, "call-rejected")[0].at]).toEqual([1.7e12, 1.7e12]);
  });

  test("carries what succeeded from one message to the next", async () => {
    const workspaceId = await newWorkspace({
      tools: [{ name: "build" }, { name: "ship", requires: ["build"] }],
    });
    const go = { role: "user", content: "Go" };
    const { runs } = await ok("POST", `/api/run-imports?workspaceId=${workspaceId}`, [
      go,
      ...calling("ship", "build"),
      go,
      ...calling("ship"),
    ]);
    expect(runs).toMatchObject([{ rejections: 1 }, { rejections: 0, previousId: runs[0].id }]);
  });
});

describe("the list of runs", () => {
  test("is searched, filtered and summed up", async () => {
    const { workspaceId } = await run(MISSED);
    await run({ workspaceId, prompt: "Café status on GitHub" });
    await imported(
      { model: "m-1", messages: [{ role: "user", content: "Real" }, ...calling("git_stauts", "")] },
      workspaceId,
    );
    const expected = {
      "q=CAFE+githu": ["Café status on GitHub"],
      "q=git_staut": ["Real", MISSED.prompt],
      "q=%25": [],
      "model=m-1": ["Real"],
      "mode=code": [],
      "gate=order": [],
      "gate=name&name=": ["Real"],
      "gate=name&name=git_stauts&model=simulated": [MISSED.prompt],
      "rejections=without&status=completed": ["Café status on GitHub"],
    };
    for (const [query, found] of Object.entries(expected)) expect(await titles(query), query).toEqual(found);
    expect((await ok("GET", "/api/run-search/rejections")).rejections).toEqual([
      { gate: "name", name: "git_stauts", runs: 2, staged: 1 },
      { gate: "name", name: "", runs: 1, staged: 0 },
    ]);
    expect((await ok("GET", "/api/run-search/models")).models).toEqual(["m-1", "simulated"]);
  });

  test("loses a deleted conversation, with all that only it held", async () => {
    const first = await run(MISSED);
    const { workspaceId, conversationId } = first;
    const other = await run({ ...MISSED, workspaceId });
    const waiting = await run({ workspaceId, conversationId, prompt: "deploy" });
    expect(await outcome("DELETE", `/api/runs/${first.id}/conversation`)).toBe("409 conversation-busy");
    await ok("POST", `/api/runs/${waiting.id}/stop`);
    await ok("DELETE", `/api/runs/${first.id}/conversation`);
    expect(await titles("")).toHaveLength(1);
    expect(JSON.parse(await exported(other.id)).requests).toHaveLength(3);
    await ok("DELETE", `/api/runs/${other.id}/conversation`);
    const { db } = await sharedServices();
    for (const table of ["events", "snapshots", "run_terms", "run_words"])
      expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
  });
});
