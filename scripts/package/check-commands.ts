import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../setup.mjs";
import { output, type Project } from "./project.ts";

const WORKSPACE = "agent.workspace.json";

export function checkCommands({ folder, bin }: Project): void {
  const toolgate = (args: string[], status: number, input?: string) =>
    output(bin("toolgate"), args, { cwd: folder, status, input });
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  assert.equal(toolgate(["--version"], 0).trim(), version);
  assert.match(toolgate(["--help"], 0), /serve.*lint.*check.*eval.*report/s);

  assert.match(toolgate(["lint", WORKSPACE], 1), /read_file +write_file/);
  assert.equal(JSON.parse(toolgate(["lint", "absent.json", "--json"], 2)).error.code, "not-found");

  assert.match(toolgate(["check", WORKSPACE], 0, '{"name": "git_status"}'), /1 accepted/);
  assert.match(toolgate(["check", WORKSPACE], 1, '{"name": "git_staus"}'), /• git_status/);

  const regression = join(ROOT, "lib/server/testing/released/files/cases.json");
  assert.equal(JSON.parse(toolgate(["eval", regression, "--json"], 0)).outcomes.right, 3);

  const call = { id: "1", function: { name: "git_staus", arguments: "{}" } };
  const log = JSON.stringify({
    tools: [{ type: "function", function: { name: "git_status" } }],
    messages: [
      { role: "assistant", tool_calls: [call] },
      { role: "tool", tool_call_id: call.id, content: "Error: no such tool" },
    ],
  });
  const outputs = ["--html", "report.html", "--propose", "proposed.json"];
  assert.match(toolgate(["report", "-", ...outputs], 1, log), /1 of 1 call failed/);
  assert.match(readFileSync(join(folder, "report.html"), "utf8"), /git_staus/);
  assert.equal(
    JSON.parse(toolgate(["report", "-", "--workspace", "proposed.json", "--json"], 1, log)).caught,
    1,
  );
}
