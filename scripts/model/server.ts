import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import type { RealModel } from "../../lib/events/model.ts";
import { freePort } from "../system.mjs";
import { CACHE, findServer, findWeights, quit } from "./prepare.ts";

const START_TIMEOUT_MS = 180_000;

/** One slot, so that each request finds the start of the last one in the cache. */
const FLAGS = ["--parallel", "1", "--ctx-size", "4096", "--jinja", "--reasoning-budget", "0"];

/** conda-forge's build has no instructions for 16-bit floats, so the usual attention cache slows it down. */
const FOR_CPU = ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"];

const propsSchema = z.object({
  chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).optional(),
});

type ModelServer = {
  model: RealModel;
  /** Whether its chat template shows the model the tools of a request. */
  takesTools: boolean;
  stop(): Promise<void>;
};

/** Starts llama-server on a free loopback port. It also reads its own `LLAMA_ARG_*` variables. */
export async function startServer(flags: string[] = []): Promise<ModelServer> {
  const command = findServer();
  const { name, path } = findWeights();
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  mkdirSync(CACHE, { recursive: true });
  const logPath = join(CACHE, "llama-server.log");
  const log = openSync(logPath, "a");
  const address = ["--host", "127.0.0.1", "--port", String(port)];
  const child = spawn(
    command,
    ["--model", path, "--alias", name, ...address, ...FLAGS, ...FOR_CPU, ...flags],
    {
      stdio: ["ignore", log, log],
    },
  );
  const exited = once(child, "exit");
  // It keeps nothing, and after a gentler signal it would first finish the reply that it is writing.
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    const isGone = child.exitCode !== null || child.signalCode !== null;
    if (isGone || Date.now() > deadline) quit(`llama-server did not start. See ${logPath}.`);
    await sleep(250);
  }
  const props = propsSchema.parse(await (await fetch(`${origin}/props`)).json());
  return {
    model: {
      provider: "openai-compatible",
      baseUrl: `${origin}/v1`,
      id: name,
      temperature: 0,
      timeoutMs: 290_000,
    },
    takesTools: props.chat_template_caps?.supports_tools ?? true,
    async stop() {
      kill();
      await exited;
    },
  };
}
