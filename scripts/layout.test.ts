import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "./setup.mjs";

const PURE =
  "base conversation validator events workspace formats agent logs insights reports lint tuning compare".split(
    " ",
  );
/** The folders of `lib`. Each may import only those before it. */
const LAYERS = [
  ...PURE,
  ..."dialects models simulation guard tools run modes lessons contract samples store server".split(" "),
  ..."ai-sdk exports cli".split(" "),
];

/** The folders of `components`, under the same rule. */
const COMPONENT_LAYERS = [
  ..."data ui cases timeline model transfer shell modes run-view inspector policy replay mcp".split(" "),
  ..."catalog playground compare runs deploy rules tune insights learn".split(" "),
];

/** Every import in a folder's source, of types too. Paths are relative to the project. */
function importsIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .map((name) => posix.join(folder, name.replaceAll("\\", "/")))
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.|\/testing\//.test(file))
    .flatMap((file) => {
      const found = readFileSync(join(ROOT, file), "utf8").matchAll(
        /(?:^(?:import|export|\})[^"\n]* from |\bimport\()"(.+?)"/gm,
      );
      return [...found].map(([, name]) => ({
        file,
        target: name.startsWith(".") ? posix.join(file, "..", name) : name.replace("@/", ""),
      }));
    });
}

const folderOf = (path) => path.split("/")[1];

describe.each([
  { root: "lib", layers: LAYERS },
  { root: "components", layers: COMPONENT_LAYERS },
])("$root", ({ root, layers }) => {
  const inner = importsIn(root).filter(({ target }) => target.startsWith(`${root}/`));

  test("every folder has its place in the order", () => {
    expect(readdirSync(join(ROOT, root)).sort()).toEqual(layers.toSorted());
  });

  test("imports between the folders point one way", () => {
    const layerOf = (path) => layers.indexOf(folderOf(path));

    expect(inner.length).toBeGreaterThan(500);
    expect(inner.filter(({ file, target }) => layerOf(target) > layerOf(file))).toEqual([]);
  });

  test("a mode imports nothing of another, nor the lists of all modes", () => {
    const modeOf = (path) => /^\w+\/modes\/([^/]+)/.exec(path)?.[1];
    const ofModes = inner.filter(({ file, target }) => /^\w+\/modes\/.+\//.test(file) && modeOf(target));
    expect(ofModes.filter(({ file, target }) => modeOf(file) !== modeOf(target))).toEqual([]);
  });
});

test("the pure folders import nothing of Node's", () => {
  expect(
    importsIn("lib").filter(
      ({ file, target }) => PURE.includes(folderOf(file)) && target.startsWith("node:"),
    ),
  ).toEqual([]);
});
