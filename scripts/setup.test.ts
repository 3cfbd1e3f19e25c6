import { spawnSync } from "node:child_process";
import { satisfies } from "next/dist/compiled/semver";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import lock from "../package-lock.json" with { type: "json" };
import { ROOT } from "./setup.mjs";

test.each(manifest.engines.node.match(/[\d.]+/g))("every dependency supports Node %s", (version) => {
  const unmet = Object.entries(lock.packages).filter(
    ([, { dev, optional, engines }]) => !dev && !optional && !satisfies(version, engines?.node ?? "*"),
  );
  expect(unmet.map(([path]) => path)).toEqual([]);
});

test.each(["20.18.3", "21.7.3", "22.11.0"])("set-up refuses Node %s", (version) => {
  expect(satisfies(version, manifest.engines.node)).toBe(false);
  const script = `Object.defineProperty(process.versions, "node", { value: "${version}" });
    (await import("./scripts/setup.mjs")).install();`;
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", script], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining("needs Node 20.19, 22.12 or later")]);
});
