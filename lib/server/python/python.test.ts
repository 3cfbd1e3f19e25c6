import { beforeAll, describe, expect, test } from "vitest";
import { timelineOf } from "../../events/timeline.ts";
import { codeAttemptOf, stagesOf } from "../../modes/code/attempt.ts";
import { CODE_SAMPLES } from "../../samples/code.ts";
import { useApp } from "../testing/app.ts";
import { eventsOf, newWorkspace, start } from "../testing/runs.ts";
import { attempt, startPython } from "./testing/page.ts";

useApp();
beforeAll(startPython, 120_000);

const QUERY = "What tools are available?";
const python = (code) => `\`\`\`python\n${code}\n\`\`\``;

async function play(reply, { prompt = "Go", approve = true, ...workspace } = {}) {
  const workspaceId = await newWorkspace({ tools: CODE_SAMPLES[0].workspace.tools, ...workspace });
  const { id } = await start({ workspaceId, prompt, mode: "code", model: { provider: "manual" } });
  const run = await attempt(id, reply, { approve });
  const timeline = timelineOf(run.events);
  const first = codeAttemptOf(timeline, 1);
  const [step] = timeline.steps;
  const codes = first.finished.findings.map(({ code }) => code);
  return {
    ...first,
    run,
    codes,
    stages: stagesOf(step, first),
    feedback: step.rejection?.feedback,
    result: first.finished.result?.text,
  };
}

describe("each failure has its own diagnosis, stage and feedback", () => {
  test.each([
    ["I'll help you find the tools...", "prose", "generate", "Write code"],
    ["Sure", "prose", "generate", "no Python code"],
    ["I can list them (if you like).", "prose", "generate", "no Python code"],
    [python("if True:\n_result = 1"), "syntax-error", "validate", "(line 2): IndentationError"],
    [python("_result = ("), "syntax-error", "validate", "SyntaxError: '(' was never closed"],
    [python("import json\n_result = await json"), "syntax-error", "validate", "take no await"],
    [python("import subprocess"), "blocked-import", "validate", "subprocess is blocked"],
    [python("from urllib import request"), "blocked-import", "validate", "urllib.request is blocked"],
    [python("_result = eval('1')"), "blocked-call", "validate", "eval() is blocked"],
    [python("import pandas"), "exception", "execute", "ModuleNotFoundError"],
    [python("import json\n_result = json.parse('1')"), "exception", "execute", "(line 2): AttributeError"],
    [python("_result = 1 + 'a'"), "exception", "execute", "TypeError"],
    [python("import os\n_result = os.listdir('./tools')"), "exception", "execute", "FileNotFoundError"],
    [python("raise PermissionError('./servers')"), "exception", "execute", "PermissionError"],
    [python("raise ConnectionError('no route')"), "exception", "execute", "ConnectionError"],
    [python("_result = Path('.')"), "exception", "execute", "NameError"],
    [python("answer = 'a'"), "result-missing", "capture", "did not set `_result`"],
    [python("if 1 > 2:\n    _result = 'a'"), "result-missing", "capture", "never reached"],
    [python("_result = None"), "result-none", "capture", "`_result` is None"],
    [python("_result = ' '"), "result-none", "capture", "is empty"],
    [python("print('a', 1)"), "result-printed", "capture", "Use _result = ...\n\nIt printed:\na 1"],
    [python("def main():\n    _result = 'a'\nmain()"), "result-local", "capture", "local variable"],
    [python("class Odd:\n    __str__ = None\n_result = Odd()"), "result-unreadable", "capture", "type Odd"],
  ])("%j is %s", async (reply, code, stage, told) => {
    const { run, codes, stages, feedback } = await play(reply);
    expect(codes).toEqual([code]);
    expect(stages[stage]).toBe("failed");
    expect(feedback).toContain(told);
    expect((await attempt(run.id, "_result = 'mended'")).status).toBe("completed");
  });
});

test.each([
  ["`result` is accepted", "result = 'a'", "a", []],
  ["a dict is JSON", "_result = {'tools': []}", '{\n  "tools": []\n}', []],
  ["indented code runs", "    x = 'a'\n    _result = x", "a", []],
  [
    "a global is in scope",
    "def main():\n    global _result\n    _result = 'a'\nif __name__ == '__main__':\n    main()",
    "a",
    [],
  ],
  ["a clean exit keeps the result", "import sys\n_result = 'a'\nsys.exit()", "a", []],
  ["an odd type is a warning", "_result = {1}", "{1}", ["result-type"]],
  ["zero is a result", "_result = 0", "0", ["result-type"]],
  ["unusual code still runs", "try:\n    1 / 0\nexcept:\n    _result = 'a'", "a", ["unusual-code"]],
  ["a long result is clipped", "_result = 'a' * 300_000", "a".repeat(200_000), ["result-clipped"]],
])("%s", async (_, code, result, codes) => {
  const played = await play(python(code));
  expect(played).toMatchObject({ result, codes, run: { status: "completed" } });
});

test("output is kept by stream, up to the cap", async () => {
  const { stdout, stderr, codes } = await play(
    "import sys\nprint('e', file=sys.stderr)\nprint('o' * 50_000)\n_result = 'a'",
  );
  expect([stderr, stdout.length, codes]).toEqual(["e\n", 19_998, ["output-clipped"]]);
});

describe("a question about the tools is always answered", () => {
  const LIST =
    "from pathlib import Path\nservers = sorted(d.name for d in Path('./servers').iterdir() if d.is_dir())";

  test.each([
    ["I'll help you find the tools...", "Prose instead of code"],
    [`${LIST}\nprint(servers)`, "Printed, not returned"],
    ["import tool_registry", "Exception"],
    ["_result = None", "Empty result"],
    ["_result = (", "Syntax error"],
  ])("from the catalog, after %j", async (reply, why) => {
    const { run } = await play(reply, { prompt: QUERY, policy: { maxRetries: 0 } });
    expect(run.status).toBe("completed");
    expect(eventsOf(run, "code-fallback")).toMatchObject([
      {
        why: expect.stringContaining(why),
        listing: expect.stringContaining("1. servers.meetings.get_transcript: Get"),
      },
    ]);
  });

  test("by code that works, with no fallback", async () => {
    const { run, result } = await play(`${LIST}\n_result = f"Found servers: {servers}"`, { prompt: QUERY });
    expect(result).toBe("Found servers: ['crm', 'meetings', 'team_chat', 'utilities', 'weather']");
    expect(eventsOf(run, "code-fallback")).toEqual([]);
  });

  test("in an empty catalog too", async () => {
    const { run } = await play("import servers.demo", {
      prompt: QUERY,
      tools: [],
      policy: { maxRetries: 0 },
    });
    expect(eventsOf(run, "code-fallback")[0].listing).toBe("Available tools:\n(none)");
  });

  test("but another request just fails", async () => {
    const { run } = await play("Hello there.", { policy: { maxRetries: 0 } });
    expect(run.events.at(-1)).toMatchObject({ status: "failed", reason: "retries-exhausted" });
  });
});

describe("tools", () => {
  test("importlib and inspect see each one's signature and description", async () => {
    const { result } = await play(`import importlib, inspect
module = importlib.import_module("servers.weather.get_forecast")
[(name, tool)] = inspect.getmembers(module, inspect.isfunction)
_result = f"{name}{inspect.signature(tool)} {inspect.getdoc(tool).splitlines()[0]}"`);
    expect(result).toBe("get_forecast(city: str, days: int = Ellipsis) Get the weather forecast for a city");
  });

  test("awkward names and descriptions still make modules that work", async () => {
    const parameters = { type: "object", properties: { from: { type: "string" }, "a-b": {} } };
    const tools = [{ name: "2fa.send", group: "class", description: 'Say """hi"""\\\n\0"', parameters }];
    const { run } = await play("from servers.class_ import x2fa_send\n_result = x2fa_send('me', a_b=1)", {
      tools,
    });
    expect(eventsOf(run, "call-accepted")[0].call).toEqual({
      name: "2fa.send",
      arguments: { from: "me", "a-b": 1 },
    });
  });

  test("each call runs once, and each line prints once, though the code is replayed", async () => {
    const { run, stdout, result } = await play(`from servers.weather.get_forecast import get_forecast
import servers.weather
print("start")
for city in ["Oslo", "Rome"]:
    print(get_forecast(city)["city"])
_result = servers.weather.get_forecast(city="Lima")["city"]`);
    expect([stdout, result]).toEqual(["start\nOslo\nRome\n", "Lima"]);
    expect(eventsOf(run, "tool-succeeded")).toHaveLength(3);
  });

  test("a rejection raises with the gate's feedback, and the model hears what has run", async () => {
    const { feedback, stderr } = await play(
      "from servers.weather import get_forecast\nget_forecast('Oslo')\nget_forecast(town='Rome')",
    );
    expect(feedback).toContain("(line 3): servers.weather.get_forecast raised ToolError:\nInvalid arguments");
    expect(feedback).toContain('• servers.weather.get_forecast returned {"city":"Oslo"');
    expect(stderr).toContain("get_forecast(town='Rome')");
  });

  test("a denial can be caught", async () => {
    const code =
      "import toolgate\nfrom servers.team_chat import post_message\ntry:\n    post_message('Hi')\nexcept toolgate.ToolError as error:\n    _result = str(error)";
    const { result, run } = await play(code, { approve: false });
    expect(result).toContain("The user denied");
    expect(eventsOf(run, "tool-started")).toEqual([]);
  });

  test.each([
    [
      "from servers.weather import fetch_forecast",
      "Did you mean one of these?\n  • servers.weather.get_forecast - ",
    ],
    ["from servers.weather.get_forcast import get_forcast", "• servers.weather.get_forecast"],
    [
      "import importlib\nimportlib.import_module('servers.weather.get_forcast')",
      "• servers.weather.get_forecast",
    ],
    ["from servers import weather\nweather.get_forcast()", "• servers.weather.get_forecast"],
    ["from servers.climate import get_forecast", "Write: from servers.weather import get_forecast"],
    ["from servers.weather import launch_rocket", "Available tools:"],
  ])("%j gets suggestions, and runs nothing", async (code, told) => {
    const { run, codes, feedback } = await play(code, { policy: { repairNames: true } });
    expect(codes).toEqual(["unknown-import"]);
    expect(feedback).toContain(told);
    expect(eventsOf(run, "call-proposed")).toEqual([]);
  });
});

test("a long number keeps its digits on its way to a tool and back", async () => {
  const tools = [{ name: "echo", parameters: { type: "object" } }];
  const code = `from toolgate.bridge import call_tool
_result = call_tool("echo", {"id": 1234567890123456789})["arguments"]["id"] + 1`;
  const prompt = "Echo 1234567890123456789";
  expect((await play(python(code), { tools, prompt })).result).toBe("1234567890123456790");
});
