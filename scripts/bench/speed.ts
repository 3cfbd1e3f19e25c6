import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { closest } from "fastest-levenshtein";
import Fuse from "fuse.js";
import { LIMITS } from "../../lib/base/limits.ts";
import { generateCases } from "../../lib/tuning/cases/generate.ts";
import { createValidator, type Tool } from "../../lib/validator/index.ts";
import { bfclCatalog, readLines } from "./data.ts";
import { judgeTargets, printTable, race, type Suite } from "./report.ts";
import { readTrials, workBenchTrials } from "./wrong-names.ts";

const ROUNDS = 21;
const PER_ROUND = 200;
const VENDORS = [
  "acme",
  "borealis",
  "cobalt",
  "dune",
  "ember",
  "fjord",
  "granite",
  "harbor",
  "indigo",
  "juniper",
];

/** The catalog again under ten namespaces, so that every word is ten times as common: the worst case for an index. */
function enlarged(tools: readonly Tool[]): Tool[] {
  const copies = VENDORS.flatMap((vendor) =>
    tools.map((tool) => ({ ...tool, name: `${vendor}.${tool.name}` })),
  );
  return [...tools, ...copies].slice(0, LIMITS.tools);
}

/** Every round has names of its own, so nothing can be answered from memory. */
function asking(
  names: readonly string[],
  ask: (name: string) => unknown,
  count = PER_ROUND,
): (round: number) => number {
  return (round) => {
    for (const name of names.slice(round * PER_ROUND, round * PER_ROUND + count)) ask(name);
    return count;
  };
}

function timeMisses(tools: Tool[]) {
  const names = tools.map(({ name }) => name);
  const wrong = [
    ...new Set(
      generateCases(tools, { seed: 1, count: 2 * (ROUNDS + 2) * PER_ROUND }).map(({ called }) => called),
    ),
  ];
  const [usual, large] = [createValidator({ tools }), createValidator({ tools: enlarged(tools) })];
  const fuse = new Fuse(names);
  const once = (work: () => unknown) => (): number => {
    work();
    return 1;
  };
  return {
    ...race(ROUNDS, {
      miss: asking(wrong, (name) => usual.check({ name })),
      largeMiss: asking(wrong, (name) => large.check({ name })),
      scan: asking(wrong, (name) => closest(name, names)),
      fuse: asking(wrong, (name) => fuse.search(name, { limit: 3 }), 5),
    }),
    ...race(9, {
      create: once(() => createValidator({ tools })),
      createAndMiss: once(() => createValidator({ tools }).check({ name: "get_wether" })),
    }),
  };
}

/** There are too few real names for each round to have its own. The scorer remembers none. */
function timeRealMisses(tools: Tool[], data: string) {
  const names = tools.map(({ name }) => name);
  const trials = [...readTrials(join(data, "names")), ...workBenchTrials(data)];
  const calls = trials
    .filter(({ called }) => !names.includes(called))
    .map(({ called, arguments: given }) => ({ name: called, arguments: given }));
  const { check } = createValidator({ tools });
  return race(ROUNDS, {
    realMiss: () => calls.map((call) => check(call)).length,
    realScan: () => calls.map(({ name }) => closest(name, names)).length,
  });
}

function timeValidCalls(data: string) {
  const rows = readLines<{ tools: Tool[]; call: { name: string; arguments: unknown }; valid: boolean }>(
    data,
    "bfcl/calls.jsonl",
  );
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const calls = rows
    .filter(({ valid }) => valid)
    .map(({ tools, call: { name, arguments: given } }) => ({
      call: { name, arguments: JSON.stringify(given) },
      validator: createValidator({ tools }),
      validate: ajv.compile({ ...tools.find((tool) => tool.name === name)?.parameters }),
    }));
  const passing = (passes: (entry: (typeof calls)[number]) => boolean) => (): number => {
    if (!calls.every(passes)) throw new Error("A valid call was refused");
    return calls.length;
  };
  return race(10 * ROUNDS, {
    check: passing(({ validator, call }) => validator.check(call).ok),
    bare: passing(({ validate, call }) => validate(JSON.parse(call.arguments))),
  });
}

export const speed: Suite = {
  name: "speed",
  title: "Speed on the 1,998 tools of BFCL (medians)",
  needs: "data",
  run(data) {
    const tools = bfclCatalog(data);
    const { realMiss, realScan } = timeRealMisses(tools, data);
    const { miss, largeMiss, scan, fuse, create, createAndMiss } = timeMisses(tools);
    const { check, bare } = timeValidCalls(data);
    const times = {
      "A miss on a real name: check, with its feedback": realMiss,
      "A scan for a real name with fastest-levenshtein": realScan,
      "A miss on a synthetic name": miss,
      "A miss among 20,000 tools": largeMiss,
      "A scan with fastest-levenshtein": scan,
      "A search with Fuse.js": fuse,
      createValidator: create,
      "createValidator and a first miss, which builds the index": createAndMiss,
      "A valid call: check": check,
      "A valid call: JSON.parse and compiled Ajv": bare,
    };
    printTable(
      ["Operation", "µs"],
      Object.entries(times).map(([what, time]) => [what, time.toFixed(time < 100 ? 2 : 0)]),
    );
    return judgeTargets([
      { what: "A scan over a miss, real names", measured: realScan / realMiss, atLeast: 8, unit: "×" },
      { what: "A scan over a miss, synthetic names", measured: scan / miss, atLeast: 8, unit: "×" },
      { what: "Fuse.js over a miss", measured: fuse / miss, atLeast: 20, unit: "×" },
      { what: "A miss at 20,000 tools over one at 1,998", measured: largeMiss / miss, atMost: 15, unit: "×" },
      { what: "createValidator over a scan", measured: create / scan, atMost: 200, unit: "×" },
      { what: "A valid call over JSON.parse and Ajv", measured: check / bare, atMost: 3, unit: "×" },
    ]);
  },
};
