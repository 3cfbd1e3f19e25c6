import { execFile } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readLog } from "./data.ts";
import { elapsed, judgeTargets, printTable, rounded, type Suite, type Target, takeTurns } from "./report.ts";
import { watchingHealth } from "./support/health.ts";
import { createWorkspace, type Server, STORAGES, withServer } from "./support/server.ts";
import { writeSpans } from "./support/spans.ts";

const LOGS = ["home-assistant", "workbench", "tau-airline"];
const SMALL_HEAP = "--max-old-space-size=256";

const PARSE_LINES = `
  import { createReadStream } from "node:fs";
  import { createInterface } from "node:readline";
  for await (const line of createInterface({ input: createReadStream(process.argv[1]) })) JSON.parse(line);`;

/** Runs Node to its end. `report` exits with 1 when it has findings. */
function node(...args: string[]): Promise<string> {
  return new Promise((resolve, reject) =>
    execFile(process.execPath, args, { maxBuffer: 1e8 }, (error, output) =>
      error && error.code !== 1 ? reject(error) : resolve(output),
    ),
  );
}

const parse = (file: string) => node("--input-type=module", "--eval", PARSE_LINES, file);
const send = (server: Server, id: string, file: string) =>
  node("dist/cli/main.js", "import", file, "--url", server.url, "--workspace", id, "--json");

/** Copies of these logs, with call ids of their own, until the file has this many bytes. */
function writeCopies(file: string, logs: readonly string[], bytes: number): void {
  for (let copy = 0; copy === 0 || statSync(file).size < bytes; copy++)
    for (const log of logs) appendFileSync(file, log.replace(/"(?:tool_call_)?id": ?"/g, `$&${copy}-`));
}

async function measure(what: string, file: string): Promise<Target[]> {
  const size = statSync(file).size / 1e6;
  const rounds = size > 200 ? 1 : 3;
  let calls = 0;
  const { parsing, reporting } = await takeTurns(rounds, {
    parsing: () => elapsed(() => parse(file)),
    reporting: () =>
      elapsed(async () => {
        calls = JSON.parse(await node(SMALL_HEAP, "dist/cli/main.js", "report", file, "--json")).calls;
      }),
  });
  const ratio = (name: string, ms: number, atMost: number): Target => ({
    what: `${name}: ${what}, ${rounded(size)} MB`,
    from: `${rounded(ms)} and ${rounded(parsing)} ms`,
    measured: ms / parsing,
    atMost,
    unit: "×",
  });

  const targets = [ratio("report", reporting, 5)];
  for (const storage of STORAGES) {
    const timing = await withServer({ storage }, async (server) => {
      const id = await createWorkspace(server, { tools: [] });
      await server.api("/health");
      const timing = await watchingHealth(server, () => send(server, id, file));
      const stored = await server.api<{ calls: number }>(`/workspaces/${id}/insights`);
      if (stored.calls !== calls) throw new Error(`The server has ${stored.calls} calls of ${calls}`);
      return timing;
    });
    printTable(
      [`Importing ${what} into ${storage}`, "ms"],
      [
        ["Health check, median", rounded(timing.median)],
        ["Slowest", rounded(timing.slowest)],
      ],
    );
    targets.push(ratio(`import into ${storage}`, timing.total, 12));
  }
  return targets;
}

export const logs: Suite = {
  name: "logs",
  title: "Reporting on a log in a 256 MB heap, and importing it, against JSON.parse of its lines",
  needs: "data and build",
  async run(data) {
    const texts = LOGS.map((name) =>
      gunzipSync(readFileSync(join(data, "logs", `${name}.jsonl.gz`))).toString(),
    );
    const files: [what: string, logs: string[], bytes: number][] = [
      ["Home Assistant", texts.slice(0, 1), 0],
      ["Copies of WorkBench", texts.slice(1, 2), 100e6],
      ["Copies of all three", texts, 400e6],
    ];
    const folder = mkdtempSync(join(tmpdir(), "toolgate-bench-"));
    try {
      const targets: Target[] = [];
      for (const [what, copied, bytes] of files) {
        writeCopies(join(folder, what), copied, bytes);
        targets.push(...(await measure(what, join(folder, what))));
      }
      const spans = join(folder, "spans");
      writeSpans(
        spans,
        LOGS.flatMap((name) => readLog(data, name)),
      );
      targets.push(...(await measure("All three as OpenTelemetry spans", spans)));
      return judgeTargets(targets);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
