import { join } from "node:path";
import { distance } from "fastest-levenshtein";
import Fuse from "fuse.js";
import { generateCases } from "../../lib/tuning/cases/generate.ts";
import { createValidator, type Tool } from "../../lib/validator/index.ts";
import { SCORERS } from "../../lib/validator/vocabulary.ts";
import { readJson } from "./data.ts";
import { judgeTargets, printTable, type Suite } from "./report.ts";
import { readTrials, type Trial, workBenchTrials } from "./wrong-names.ts";

/** Gives the first suggestion, if any. */
type Method = (trial: Trial) => string | undefined;

const METHODS: Record<string, Method> = {
  ...Object.fromEntries(
    SCORERS.map((scorer): [string, Method] => [
      scorer,
      ({ tools, called, arguments: given }) =>
        createValidator({ tools, policy: { scorer } }).suggest(called, { arguments: given })[0]?.name,
    ]),
  ),
  "fastest-levenshtein, no cutoff": ({ tools, called }) =>
    tools.toSorted((a, b) => distance(called, a.name) - distance(called, b.name))[0]?.name,
  "Fuse.js on names, defaults": ({ tools, called }) =>
    called === "" ? undefined : new Fuse(tools.map(({ name }) => name)).search(called)[0]?.item,
};

function percentOf(trials: readonly Trial[], holds: (trial: Trial) => boolean): number {
  return (100 * trials.filter(holds).length) / trials.length;
}

function measure(trials: readonly Trial[], method: Method) {
  const firsts = new Map(trials.map((trial) => [trial, method(trial)]));
  const isMisled = (trial: Trial): boolean =>
    firsts.get(trial) !== undefined && !trial.expected.includes(firsts.get(trial) ?? "");
  const answerable = trials.filter(({ expected }) => expected.length > 0);
  const without = (trial: Trial): Trial => ({
    ...trial,
    tools: trial.tools.filter(({ name }) => !trial.expected.includes(name)),
  });
  return {
    right: percentOf(
      trials,
      (trial) => !isMisled(trial) && (firsts.get(trial) !== undefined || trial.expected.length === 0),
    ),
    misleading: percentOf(trials, isMisled),
    withheld: percentOf(answerable, (trial) => method(without(trial)) === undefined),
  };
}

function printMethods(trials: readonly Trial[]): void {
  const rows = Object.entries(METHODS).map(([name, method]) => [
    name,
    ...Object.values(measure(trials, method)).map((share) => `${share.toFixed(0)}%`),
  ]);
  printTable(["Method", "Right", "Misleading", "Withheld silence"], rows);
}

export const accuracy: Suite = {
  name: "accuracy",
  title: "Accuracy on real wrong names (model-labelled; in-sample for layered)",
  needs: "data",
  run(data) {
    const [reported, logged] = [readTrials(join(data, "names")), workBenchTrials(data)];
    console.log(`  ${reported.length} names from public bug reports:`);
    printMethods(reported);
    console.log(`  ${logged.length} names from the WorkBench logs:`);
    printMethods(logged);
    const { right, misleading, withheld } = measure(reported, METHODS.layered as Method);
    return judgeTargets([
      { what: "layered, bug reports: right", measured: right, atLeast: 88, unit: "%" },
      { what: "layered, bug reports: misleading", measured: misleading, atMost: 3, unit: "%" },
      { what: "layered, bug reports: withheld silence", measured: withheld, atLeast: 85, unit: "%" },
    ]);
  },
};

/** Its cases must stay unread by whoever changes a scorer, or it no longer measures anything. */
export const heldOut: Suite = {
  name: "held-out",
  title: "Accuracy on other projects' names (model-written and model-labelled; never read in development)",
  needs: "data",
  run() {
    const trials = readTrials("scripts/bench/held-out");
    printMethods(trials);
    const { right, misleading } = measure(trials, METHODS.layered as Method);
    return judgeTargets([
      { what: "layered, held out: right", measured: right, atLeast: 88, unit: "%" },
      { what: "layered, held out: misleading", measured: misleading, atMost: 3, unit: "%" },
    ]);
  },
};

export const nearTwins: Suite = {
  name: "twins",
  title: "Near twins: the GitHub MCP server's catalog",
  needs: "data",
  run(data) {
    const listed = readJson<{ tools: (Tool & { inputSchema: Tool["parameters"] })[] }>(
      data,
      "mcp/github.json",
    ).tools;
    const tools = listed.map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters: inputSchema,
    }));
    const withheld = tools.map(
      (tool): Trial => ({ called: tool.name, expected: [], tools: tools.filter((other) => other !== tool) }),
    );
    console.log(`  Each of ${tools.length} tools withheld in turn, and called by its own name:`);
    printTable(
      ["Method", "Silent"],
      Object.entries(METHODS).map(([name, method]) => [
        name,
        `${percentOf(withheld, (trial) => method(trial) === undefined).toFixed(0)}%`,
      ]),
    );
    console.log("  300 synthetic wrong names:");
    const damaged = generateCases(tools, { seed: 1, count: 300 }).map((item) => ({ ...item, tools }));
    printMethods(damaged);
    const layered = METHODS.layered as Method;
    const typos = damaged.filter(({ kind }) => kind === "typo");
    return judgeTargets([
      {
        what: "layered: silent on withheld tools",
        measured: measure(withheld, layered).right,
        atLeast: 60,
        unit: "%",
      },
      { what: "layered: right on typos", measured: measure(typos, layered).right, atLeast: 98, unit: "%" },
    ]);
  },
};
