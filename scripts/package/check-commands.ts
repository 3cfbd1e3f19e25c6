import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../setup.mjs";
import { output, type Project, WORKSPACE } from "./project.ts";

const CALL = { id: "1", function: { name: "git_staus", arguments: "{}" } };
const LOG = JSON.stringify({
  tools: [{ type: "function", function: { name: "git_status" } }],
  messages: [
    { role: "assistant", tool_calls: [CALL] },
    { role: "tool", tool_call_id: CALL.id, content: "Error: no such tool" },
  ],
});
const UPKEEP = [
  ["backup", "copy.db"],
  ["prune", "--older-than", "1d"],
];

const commandOf =
  ({ folder, bin }: Project) =>
  (args: string[], status: number, input?: string): string =>
    output(bin("toolgate"), args, { cwd: folder, status, input });

/** The commands that need no server. */
export function checkCommands(project: Project): void {
  const toolgate = commandOf(project);
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  assert.equal(toolgate(["--version"], 0).trim(), version);
  assert.match(toolgate(["--help"], 0), /serve.*lint.*check.*eval.*report/s);

  assert.match(toolgate(["lint", WORKSPACE], 1), /read_file +write_file/);
  assert.equal(JSON.parse(toolgate(["lint", "absent.json", "--json"], 2)).error.code, "not-found");

  assert.match(toolgate(["check", WORKSPACE], 0, '{"name": "git_status"}'), /1 accepted/);
  assert.match(toolgate(["check", WORKSPACE], 1, '{"name": "git_staus"}'), /• git_status/);

  const regression = join(ROOT, "lib/server/testing/released/files/cases.json");
  assert.equal(JSON.parse(toolgate(["eval", regression, "--json"], 0)).outcomes.right, 3);

  const outputs = ["--html", "report.html", "--propose", "proposed.json"];
  assert.match(toolgate(["report", "-", ...outputs], 1, LOG), /1 of 1 call failed/);
  assert.match(readFileSync(join(project.folder, "report.html"), "utf8"), /git_staus/);
  assert.equal(
    JSON.parse(toolgate(["report", "-", "--workspace", "proposed.json", "--json"], 1, LOG)).caught,
    1,
  );
}

export function checkImportCommand(project: Project, url: string): void {
  const args = ["import", "-", "--url", url, "--workspace", "assistant", "--json"];
  assert.equal(JSON.parse(commandOf(project)(args, 0, LOG)).added.calls, 1);
}

/** After the app has run, these find its database. */
export function checkUpkeep(project: Project): void {
  for (const args of UPKEEP) assert(JSON.parse(commandOf(project)([...args, "--json"], 0)).ok);
}

export function checkAdviceOnApp(project: Project): void {
  for (const args of [["serve"], ...UPKEEP])
    assert.match(
      JSON.parse(commandOf(project)([...args, "--json"], 2)).error.message,
      /needs the app.*npm start/,
    );
}
