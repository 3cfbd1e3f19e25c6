import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import pg from "pg";
import { openStore } from "../../../lib/store/open.ts";
import type { Database } from "../../../lib/store/tables.ts";
import type { Usage } from "./probe.ts";

export type Server = {
  url: string;
  dataDir: string;
  /** By default GET, or with a body POST. It rejects unless the server agrees. */
  api<Reply>(path: string, body?: unknown, method?: string): Promise<Reply>;
  /** With `collect`, garbage is collected first. */
  usage(options?: { collect: boolean }): Promise<Usage>;
  /** A connection of the benchmark's own to the server's database, as a second server would have. */
  db: Database;
};

export type Storage = "SQLite" | "PostgreSQL";

export const STORAGES: Storage[] = process.env.DATABASE_URL ? ["SQLite", "PostgreSQL"] : ["SQLite"];

type Options = { storage?: Storage; env?: Record<string, string> };

/** Lends the production build, on a free port and an empty database. It gets none of the caller's keys. */
export async function withServer<Result>(
  { storage = "SQLite", env }: Options,
  use: (server: Server) => Promise<Result>,
): Promise<Result> {
  const dataDir = mkdtempSync(join(tmpdir(), "toolgate-bench-"));
  const schema = storage === "PostgreSQL" ? await createSchema() : undefined;
  const child = fork("dist/cli/main.js", ["serve", "--port", "0", "--data-dir", dataDir], {
    execArgv: ["--expose-gc", "--import", new URL("probe.js", import.meta.url).href],
    env: { NODE_ENV: "production", PATH: process.env.PATH, DATABASE_URL: schema?.url, ...env },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  let db: Database | undefined;
  try {
    const url = await addressIn(child.stdout as Readable);
    db = (await openStore({ dataDir, databaseUrl: schema?.url })).db;
    return await use({
      url,
      dataDir,
      db,
      async api(path, body, method = body ? "POST" : "GET") {
        const text = typeof body === "string" ? body : JSON.stringify(body);
        const response = await fetch(`${url}/api${path}`, { method, body: text });
        if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
        return response.json();
      },
      async usage(options = { collect: false }) {
        child.send(options);
        return (await once(child, "message"))[0];
      },
    });
  } finally {
    if (child.kill("SIGKILL")) await once(child, "exit");
    await db?.destroy();
    await schema?.drop();
    rmSync(dataDir, { recursive: true, force: true });
  }
}

async function addressIn(output: Readable): Promise<string> {
  for await (const line of createInterface({ input: output })) {
    const address = /running at (\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("The server did not start");
}

/** A schema of its own keeps the benchmark away from whatever else the database holds. */
async function createSchema(): Promise<{ url: string; drop(): Promise<void> }> {
  const url = new URL(process.env.DATABASE_URL ?? "");
  const client = new pg.Client(url.href);
  const name = `toolgate_bench_${crypto.randomUUID().slice(0, 8)}`;
  await client.connect();
  await client.query(`create schema ${name}`);
  url.searchParams.set("options", `-c search_path=${name}`);
  return {
    url: url.href,
    async drop() {
      await client.query(`drop schema ${name} cascade`);
      await client.end();
    },
  };
}

export async function createWorkspace(server: Server, fields: object): Promise<string> {
  return (await server.api<{ id: string }>("/workspaces", { name: "Benchmark", ...fields })).id;
}
