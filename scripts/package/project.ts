import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { exportWorkspace } from "../../lib/formats/workspace-file.ts";
import { codingAgent } from "../../lib/samples/coding-agent.ts";
import { ROOT } from "../setup.mjs";

/** The developer's own settings and keys, and all that `npm run` says of the checkout. Its registry stays. */
const OWN =
  /^(?:TOOLGATE_|GIT_|npm_package_|npm_lifecycle_|npm_config_local_prefix$|(?:DATABASE_URL|NODE_PATH|PORT)$)|_API_KEY$/;

export const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN.test(name))),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(join(ROOT, "node_modules")))
    .join(delimiter),
} as unknown as NodeJS.ProcessEnv;

type Expectation = { cwd: string; status?: number; input?: string };

/** What a command prints. It must end with `status`. */
export function output(command: string, args: string[], { cwd, status = 0, input }: Expectation): string {
  const ran = spawnSync(command, args, { cwd, input, env: ENV, encoding: "utf8", maxBuffer: 2 ** 26 });
  if (ran.error) throw ran.error;
  assert.equal(
    ran.status,
    status,
    `${command} ${args.join(" ")} ended with ${ran.status}\n${ran.stdout}${ran.stderr}`,
  );
  return ran.stdout;
}

export const WORKSPACE = "agent.workspace.json";

export type Project = { folder: string; bin(name: string): string; install(...packages: string[]): void };

/** A user's project, with a workspace file and nothing installed. */
export function createProject(folder: string): Project {
  mkdirSync(folder);
  writeFileSync(join(folder, WORKSPACE), exportWorkspace(codingAgent));
  writeFileSync(
    join(folder, "package.json"),
    JSON.stringify({ name: "agent", private: true, type: "module" }),
  );
  return {
    folder,
    bin: (name) => join(folder, "node_modules/.bin", name),
    install(...packages) {
      output("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...packages], { cwd: folder });
    },
  };
}
