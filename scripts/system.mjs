import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export const IS_ROOT = process.getuid?.() === 0;

/**
 * Installs one of Debian's packages. It does nothing unless we are root on a system that has them.
 * @param {string} name
 */
export function tryAptInstall(name) {
  if (!IS_ROOT || spawnSync("apt-get", ["update"], { stdio: "inherit" }).status !== 0) return;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  spawnSync("apt-get", ["install", "--yes", "--no-install-recommends", name], { stdio: "inherit", env });
}

/** A loopback port, for a server that cannot choose its own. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}
