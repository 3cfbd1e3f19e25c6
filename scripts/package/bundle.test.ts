import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../setup.mjs";
import { bundlePure, evaluateBare } from "./bundle.ts";

const { exports } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const sourceOf = (name) => exports[name].default.replace("dist", "lib").replace(/js$/, "ts");

test.each(Object.keys(exports).filter((name) => exports[name].default))(
  "the export %s loads no Node, Next, React or server code",
  async (name) => {
    expect(await bundlePure(sourceOf(name), ROOT)).toContain("bundled");
  },
);

test("the validator and the importer work without Node's globals", async () => {
  const catalog = "- name: ls\n  parameters: { properties: { all: { type: boolean } } }";
  const imported = await evaluateBare(
    await bundlePure(sourceOf("./formats"), ROOT),
    `importCatalog(${JSON.stringify(catalog)})`,
  );
  const check = `createValidator(${JSON.stringify(imported)}).check({ name: "ls", arguments: '{"all": "true"}' })`;
  const verdict = evaluateBare(await bundlePure(sourceOf("."), ROOT), check);
  expect(verdict.call).toEqual({ name: "ls", arguments: { all: true } });
});

test.each([
  ["./lib/cli/input.ts", /node:fs/],
  ["./lib/server/errors.ts", /lib\/server\/errors/],
  ["react", /node_modules\/react/],
])("%s would be noticed", async (specifier, cause) => {
  await expect(bundlePure(specifier, ROOT)).rejects.toThrow(cause);
});
