import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "../setup.mjs";
import { output } from "./project.ts";

/** Packs the library into `folder`. */
export function libTarball(folder: string): string {
  output("npm", ["run", "pack:lib", "--", folder], { cwd: ROOT });
  return join(folder, readdirSync(folder).find((name) => /^toolgate-lib-.+\.tgz$/.test(name)) as string);
}

/**
 * Commits the working tree to a repository of its own. From there npm makes the same tarball as `npm pack`, but in
 * a folder that it then deletes, which shows up any path that a build bakes in.
 */
export function gitUrl(folder: string): string {
  const repository = join(folder, "toolgate");
  output("git", ["init", "--quiet", repository], { cwd: folder });
  const settings = ["user.name=Toolgate", "user.email=toolgate@localhost", "commit.gpgsign=false"];
  const options = [
    `--git-dir=${join(repository, ".git")}`,
    `--work-tree=${ROOT}`,
    ...settings.flatMap((each) => ["-c", each]),
  ];
  output("git", [...options, "add", "--all"], { cwd: ROOT });
  output("git", [...options, "commit", "--quiet", "--no-verify", "--message", "Snapshot"], { cwd: ROOT });
  return `git+${pathToFileURL(repository)}`;
}
