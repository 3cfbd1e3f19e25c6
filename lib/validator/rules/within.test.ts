import { posix, win32 } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { within } from "./within.ts";

test.each([
  ["/srv/app", "/srv/app/"],
  ["//srv/./app//a/../b", "/srv/app"],
  ["/../srv/app/..a", "/srv/app"],
  ["/etc", "/"],
  ["./src/a.ts", "src"],
  ["a", "."],
  ["../shared/a", "../shared"],
  ["~/notes/a", "~/notes"],
  ["c:/App/a", "C:\\app"],
  ["src\\lib\\a.ts", "src\\lib"],
  ["\\\\host\\share\\a", "\\\\host\\share"],
  ["s3://bucket/logs/a", "s3://bucket/logs"],
])("%s is within %s", (path, folder) => expect(within(path, folder)).toBe(true));

test.each([
  ...["/srv/app2", "/srv/app/../x", "/srv/App/a", "srv/app/a", "a", "", "/srv/app/a\0"].map((p) => [
    p,
    "/srv/app",
  ]),
  ...["/srv/app/..\\x", "/srv/app\\x", "/srv/app/a\\b/../../x", "C:/srv/app/a"].map((p) => [p, "/srv/app"]),
  ...["..", "a/../../b", "/a", "\\a", "~", "~ann/a", "C:a", "C:\\a", "file:///a", "$HOME/a", " /a"].map(
    (p) => [p, "."],
  ),
  ...["D:\\app\\a", "C:app\\a", "C:\\app\\..\\x", "C:\\app\\.. \\x", "\\app\\a"].map((p) => [p, "C:\\app"]),
  ["../../a", ".."],
  ["~/../a", "~"],
  ["a", ""],
  ["\\\\other\\share\\..\\..\\host\\share\\a", "\\\\host\\share"],
  ["https://host/docs/%2e%2e/a", "https://host/docs"],
])("%j is not within %s", (path, folder) => expect(within(path, folder)).toBe(false));

test("a path that is within a folder resolves inside it, on POSIX and on Windows", () => {
  const tails = fc.array(fc.constantFrom("/", "\\", "..", ".", "app", "a"), { maxLength: 10 });
  const holds = fc.property(tails, (tail) => {
    const path = `/srv/app${tail.join("")}`;
    const isInside = (system) => system.relative("/srv/app", path).split(system.sep)[0] !== "..";
    expect(within(path, "/srv/app")).toBe(isInside(posix) && isInside(win32));
  });
  fc.assert(holds, { seed: 1, numRuns: 1000 });
});
