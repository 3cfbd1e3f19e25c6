import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { freePort, IS_ROOT, tryAptInstall } from "../system.mjs";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** The folder of the server's programs: on `PATH`, or else Debian's newest. */
function findPrograms() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const debian = versions
    .sort((first, second) => Number(second) - Number(first))
    .map((version) => join(DEBIAN_VERSIONS, version, "bin"));
  return [...(process.env.PATH ?? "").split(delimiter), ...debian].find((folder) =>
    ["initdb", "pg_ctl", "postgres"].every((program) => existsSync(join(folder, program))),
  );
}

function installPrograms() {
  console.log("Installing PostgreSQL…");
  tryAptInstall("postgresql");
  const programs = findPrograms();
  if (programs) return programs;
  throw new Error("PostgreSQL was not found. Put its initdb on PATH, or set TEST_DATABASE_URL.");
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  /** @param {string} flag */
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return IS_ROOT ? { uid: id("-u"), gid: id("-g") } : undefined;
}

/** Starts a server on a free loopback port. All that it has is in a temporary folder, which `stop` removes. */
export async function startCluster() {
  const programs = findPrograms() ?? installPrograms();
  const user = unprivilegedUser();
  // Root's own temporary folder, like the checkout, may be closed to that user.
  const folder = mkdtempSync(join(user ? "/tmp" : tmpdir(), "toolgate-postgres-"));
  if (user) chownSync(folder, user.uid, user.gid);
  const password = randomBytes(16).toString("hex");
  writeFileSync(join(folder, "password"), password);
  if (user) chownSync(join(folder, "password"), user.uid, user.gid);

  /** @param {string} program @param {string[]} args */
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ["--pgdata=data", ...args], {
      ...user,
      cwd: folder,
      env: { PATH: process.env.PATH, LC_ALL: "C", NODE_ENV: "test" },
      stdio: ["ignore", "ignore", "pipe"],
    });
  const stop = () => {
    if (existsSync(join(folder, "data/postmaster.pid"))) run("pg_ctl", "stop", "--mode=immediate");
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    const init = [
      "--username=toolgate",
      "--pwfile=password",
      "--auth=password",
      "--encoding=UTF8",
      "--no-sync",
    ];
    try {
      // Danish puts "aa" after "z", which shows up any order that depends on the locale.
      run("initdb", ...init, "--locale-provider=icu", "--icu-locale=da");
    } catch {
      // Before version 15, or built without ICU.
      run("initdb", ...init);
    }
    const port = await freePort();
    const settings = [
      `port = ${port}`,
      "listen_addresses = '127.0.0.1'",
      "unix_socket_directories = ''",
      "max_connections = 300",
      "fsync = off",
    ];
    writeFileSync(join(folder, "data/postgresql.auto.conf"), `${settings.join("\n")}\n`);
    run("pg_ctl", "start", "--wait", "--log=log");
    return { url: `postgres://toolgate:${password}@127.0.0.1:${port}/postgres`, stop };
  } catch (error) {
    stop();
    throw error;
  }
}
