import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { Command } from "commander";
import { expect, onTestFinished, test } from "vitest";
import { logOf, talk } from "../insights/testing/logs.ts";
import { ok, respond, restart, useApp } from "../server/testing/app.ts";
import { newWorkspace } from "../server/testing/runs.ts";
import { addImport } from "./import.ts";
import { fileOf, printed } from "./testing/run.ts";

useApp();

const LOG = logOf(talk([["turn_on", { room: "hall" }, "Done"]]));

async function serve() {
  const server = createServer(async (request, response) => {
    const { authorization = "", "content-type": type } = request.headers;
    const reply = await respond("POST", request.url, Readable.toWeb(request), {
      authorization,
      "content-type": type,
    });
    response.writeHead(reply.status).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

function run(...args) {
  const program = new Command();
  addImport(program);
  return printed(() => program.parseAsync(["import", ...args], { from: "user" }));
}

test("a folder's logs are sent, past a bad line and a file that is no log", async () => {
  const folder = join(dirname(fileOf("")), "logs");
  mkdirSync(folder);
  writeFileSync(join(folder, "a.json"), '{"theme": "dark"}');
  writeFileSync(join(folder, "b.jsonl"), `${LOG}{"broken\n`);
  const id = await newWorkspace({ tools: [] });
  const args = [folder, "--url", await serve(), "--workspace", id];

  const { stdout, stderr, status } = await run(...args, "--add-tools");
  expect(stdout).toBe(
    "Read 1 call in 1 conversation from 1 file. Added 1 that the server did not have, and 2 tools.\n",
  );
  expect(stderr).toMatch(/a\.json: .+\n.*b\.jsonl: Skipped line 2/);
  expect(status).toBe(1);
  expect((await run(...args, "--json")).json()).toMatchObject({ calls: 1, added: { calls: 0 } });
  expect((await ok("GET", `/api/workspaces/${id}/insights`)).calls).toBe(1);
}, 30_000);

test("it sends the token, and names a wrong workspace or address", async () => {
  const [url, file, id] = [await serve(), fileOf(LOG), await newWorkspace()];
  await expect(run(file, "--url", url, "--workspace", "absent")).rejects.toThrow(/no workspace/i);

  await restart({ TOOLGATE_TOKEN: "secret" });
  expect((await run(file, "--url", url, "--workspace", id)).status).toBe(0);

  const closed = createServer();
  await once(closed.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${closed.address().port}`;
  await once(closed.close(), "close");
  await expect(run(file, "--url", address, "--workspace", id)).rejects.toThrow(
    /does not answer \(ECONNREFUSED\)/,
  );
}, 30_000);
