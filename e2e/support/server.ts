import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { emptyLocation } from "../../lib/store/testing/location.ts";

const BIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** The developer's own keys and settings stay out of the tests. */
const OWN_SETTINGS = /^(?:TOOLGATE_|OPENAI_|OPENROUTER_|ANTHROPIC_|GOOGLE_|DATABASE_URL$)/;

/** The production build, on a free port and an empty database, or else the `location` that it shares with others. */
export async function startToolgate({ env = {}, args = [], location = undefined } = {}) {
  const { dataDir, databaseUrl, remove } = location ?? (await emptyLocation());
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !OWN_SETTINGS.test(key)),
  );
  let child: ReturnType<typeof spawn>;

  async function launch(port) {
    child = spawn(process.execPath, [BIN, "serve", "--port", port, "--data-dir", dataDir, ...args], {
      env: {
        ...inherited,
        TOOLGATE_SIMULATED_PACE_MS: "1",
        HF_HUB_OFFLINE: "1",
        DATABASE_URL: databaseUrl,
        ...env,
      },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface({ input: child.stdout })) {
      const address = /running at (\S+)/.exec(line)?.[1];
      if (address) return address;
    }
    throw new Error("The server ended before it printed its address");
  }

  async function kill() {
    if (child.kill("SIGKILL")) await once(child, "exit");
  }

  const url = await launch("0");
  const startAgain = () => launch(new URL(url).port);
  return {
    url,
    kill,
    startAgain,
    /** Kills the server with no warning, and starts it again on the same port and data. */
    async crash() {
      await kill();
      await startAgain();
    },
    async close() {
      await kill();
      if (!location) await remove();
    },
  };
}
