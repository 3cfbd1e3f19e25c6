import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./setup.mjs";

const PURE = "base conversation validator events workspace formats logs reports lint tuning compare".split(
  " ",
);
/** The folders of `lib`. Each may import only those before it. */
const LAYERS = [
  ...PURE,
  ..."dialects models simulation guard tools run modes contract samples store server".split(" "),
  ..."ai-sdk exports cli".split(" "),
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
const LIB = importsIn("lib");

test("every folder of lib has its place in the order", () => {
  expect(readdirSync(join(ROOT, "lib")).sort()).toEqual(LAYERS.toSorted());
});

test("imports between the folders of lib point one way", () => {
  const layerOf = (path) => LAYERS.indexOf(folderOf(path));
  const inner = LIB.filter(({ target }) => target.startsWith("lib/"));
  expect(inner.length).toBeGreaterThan(1000);
  expect(inner.filter(({ file, target }) => layerOf(target) > layerOf(file))).toEqual([]);
});

test("the pure folders import nothing of Node's", () => {
  expect(
    LIB.filter(({ file, target }) => PURE.includes(folderOf(file)) && target.startsWith("node:")),
  ).toEqual([]);
});

test("a mode imports nothing of another, nor the lists of all modes", () => {
  const modeOf = (path) => /^lib\/modes\/([^/]+)/.exec(path)?.[1];
  const ofModes = LIB.filter(({ file, target }) => /^lib\/modes\/.+\//.test(file) && modeOf(target));
  expect(ofModes.filter(({ file, target }) => modeOf(file) !== modeOf(target))).toEqual([]);
});
