import { expect, test } from "vitest";
import { ok, settled, useApp } from "../server/testing/app.ts";
import { eventsOf, newWorkspace, run } from "../server/testing/runs.ts";
import { CODE_SAMPLES } from "./code.ts";

// A model's code runs only in the browser tests. Here the page's reports are given, and the code is read.

useApp();

const [{ workspace }] = CODE_SAMPLES;
const FORECAST = 'from servers.weather import get_forecast\n\n_result = get_forecast(city="Oslo")';
const INVENTED = {
  code: "unknown-import",
  message: "There is no servers.weather.fetch_forecast.",
  imported: "servers.weather.fetch_forecast",
};

const codeOf = (played) => eventsOf(played, "code-requested").at(-1).code;

async function play(request, changes = {}) {
  return run({ mode: "code", ...request, workspaceId: await newWorkspace({ ...workspace, ...changes }) });
}

/** Fails the open attempt, after making these calls. A `tool-error` carries the last one's feedback. */
async function fail(played, finding, calls = []) {
  const send = async (message) => {
    const path = `/api/runs/${played.id}/steps/${played.events.at(-1).step}/code`;
    await ok("POST", path, { claim: "page", ...message });
    return settled(played.id);
  };
  let latest = await send({ type: "claim" });
  for (const [index, call] of calls.entries()) latest = await send({ type: "call", index, call });
  const message = eventsOf(latest, "call-rejected").at(-1)?.feedback ?? "";
  return send({ type: "result", report: { findings: [{ message, ...finding }] } });
}

const example = (title) => workspace.examples.find((each) => each.title === title);

test.each([
  ["An invented import", "import fetch_forecast", INVENTED, FORECAST],
  ["Printed, not returned", "print(answer)", { code: "result-printed" }, '_result = "Available tools'],
  ["A syntax error", "_result = (get", { code: "syntax-error" }, '= get_transcript(meeting="Launch review")'],
  ["A blocked import", "import subprocess", { code: "blocked-import" }, "_result = list_meetings()"],
  ["An exception", "index.json", { code: "exception" }, '_result = calculate(expression="100 + 50")'],
  ["An endless loop", "while True", { code: "timeout" }, FORECAST],
])("%s is written, and then mended", async (title, flaw, finding, mended) => {
  const first = await play(example(title));
  expect(codeOf(first)).toContain(flaw);
  const second = codeOf(await fail(first, finding));
  expect(second).toContain(mended);
  expect(second).not.toContain(flaw);
});

test.each([
  ["Discover the tools", "inspect.getdoc(tool)"],
  ["An approval", 'post_message(text="We ship on Friday")'],
])("%s is right at once", async (title, code) => expect(codeOf(await play(example(title)))).toContain(code));

test.each([
  ["no-result", /\nanswer = get_forecast\(.*\)$/],
  ["none-result", /\n_result = None$/],
  ["odd-result", /\n_result = \{str\(_result\)\}$/],
])("the fault %s", async (kind, code) => {
  expect(codeOf(await play({ prompt: "Get the forecast for Oslo", fault: { kind } }))).toMatch(code);
});

test("The fallback answers after three replies in prose", async () => {
  const played = await play(example("The fallback"));
  expect(eventsOf(played, "reply-rejected").map(({ code }) => code)).toEqual(["prose", "prose", "prose"]);
  expect(played.events.slice(-2)).toMatchObject([{ type: "code-fallback" }, { status: "completed" }]);
});

test("A gate raises, and its feedback leads to the prerequisite", async () => {
  const first = await play(example("A gate raises"));
  expect(codeOf(first)).not.toContain("open_session");
  const search = { name: "search_customers", arguments: '{"query":"Bergen"}' };
  expect(codeOf(await fail(first, { code: "tool-error" }, [search]))).toMatch(
    /\nopen_session\(\)\n_result = search_customers\(/,
  );
});

test("with bare feedback, the model does not find the tool that it misnamed", async () => {
  const first = await play(example("An invented import"), { policy: { feedback: "bare" } });
  expect(codeOf(await fail(first, INVENTED))).not.toContain("get_forecast");
});
