import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Makes an empty file, and any folders above it, for this user alone. */
export function createPrivate(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A file that exists is not opened: closing it would drop the locks that this process has on it.
  writeFileSync(file, "", { flag: "wx", mode: 0o600 });
}

/** Creates a database's file, or closes an existing one to other users. SQLite gives its log the same mode. */
export function keepPrivate(file: string): void {
  unless("EEXIST", () => createPrivate(file));
  const folder = dirname(file);
  const names = readdirSync(folder);
  const own = names.filter((name) => name.startsWith(basename(file)));
  for (const name of own) restrict(join(folder, name));
  // A folder that holds other things too, such as a home folder, is not Toolgate's to close.
  if (names.every((name) => own.includes(name) || name === "mcp.json" || name === "models")) restrict(folder);
}

/** Another user's file stays as it is, as does one on a disk without modes. A log may be gone by now. */
function restrict(path: string): void {
  unless("EPERM ENOTSUP ENOENT", () => chmodSync(path, statSync(path).mode & 0o700));
}

function unless(codes: string, act: () => void): void {
  try {
    act();
  } catch (error) {
    if (!codes.split(" ").includes(String((error as NodeJS.ErrnoException).code))) throw error;
  }
}
