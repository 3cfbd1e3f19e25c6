import fc from "fast-check";
import { setOwn } from "../../lib/base/json/value.ts";
import { readPrompts } from "../../lib/compare/read-prompts.ts";
import { readMessages } from "../../lib/formats/cases/messages.ts";
import { readCases } from "../../lib/formats/cases/read.ts";
import { readIntentMapping } from "../../lib/formats/intent-mapping.ts";
import { readImport } from "../../lib/formats/read-import.ts";
import { readRuns } from "../../lib/server/runs/read-upload.ts";
import { parseArguments } from "../../lib/validator/arguments/parse.ts";
import { argumentText } from "./arguments.ts";
import { CASES, CATALOGS, filesOf, INTENTS, MESSAGES, RUNS, SYNTAXES, TABLES } from "./files.ts";
import { piecesOf, place, slotsIn, type Targets, token } from "./inputs.ts";
import { leakyText, lifted } from "./leaks.ts";
import { mended, streamText } from "./streams.ts";

/** Enough for quadratic work to take a tenth of a second, and for recursion to overflow the stack. */
const SIZE = 30_000;
const QUICK_MS = 40;
/** Four times the input takes 4 times as long if the work is linear, and 16 if it is quadratic. */
const MOST_RATIO = 10;

/** Processor time, which other processes do not add to. */
async function cost(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

type Parse = (text: string) => unknown;

/** An input, which can be written at about any number of characters. */
type Growing = { what: string; at(size: number): string };

/** Repeats a few tokens, or a stretch of the input itself, at some place in a real input. */
function pumped(source: fc.Arbitrary<string>): fc.Arbitrary<Growing> {
  const run = fc.constantFrom(" ", "\t", "\n", "a", "~", "`", "0", "-", "\\");
  const unit = fc.oneof(
    run,
    fc.string({ unit: token, minLength: 1, maxLength: 3 }),
    fc.integer({ min: 1, max: 60 }),
  );
  const start = fc.oneof(fc.constant(0), place, place, place);
  return fc
    .tuple(source, start, unit, fc.option(token, { freq: 2 }))
    .map(([text, where, repeated, ending]) => {
      const at = where % (text.length + 1);
      const middle = typeof repeated === "string" ? repeated : text.slice(at, at + repeated) || " ";
      const [before, after] = [text.slice(0, at), ending ?? text.slice(at)];
      return {
        what: JSON.stringify([before.slice(-60), middle, after.slice(0, 60)]),
        at: (size) => before + middle.repeat(size / middle.length) + after,
      };
    });
}

/** Repeats one member of a value, with a number in each copy's key and in one of its strings. */
function widened(values: unknown[]): fc.Arbitrary<Growing> {
  const small = values.filter((value) => JSON.stringify(value).length < 2000);
  return fc
    .tuple(fc.constantFrom(...small), place, place, fc.constantFrom(...SYNTAXES))
    .map(([value, where, which, write]) => {
      const position = where % slotsIn(value).length;
      const member = JSON.stringify(slotsIn(value)[position]?.value);
      const strings = [...member.matchAll(/\w"/g)];
      const cut = strings[which % strings.length]?.index;
      const copy = (n: number): unknown =>
        JSON.parse(cut === undefined ? member : member.slice(0, cut + 1) + n + member.slice(cut + 1));
      function at(size: number): string {
        const root = structuredClone(value);
        const { parent = {}, name = "" } = slotsIn(root)[position] ?? {};
        for (let n = 0; n < (3 * size) / (member.length + 10); n++) {
          if (Array.isArray(parent)) parent.push(copy(n));
          else setOwn(parent, name + n, copy(n));
        }
        return write(root);
      }
      return { what: `${member.slice(0, 80)} in ${at(0).slice(0, 60)}`, at };
    });
}

function grows(inputs: fc.Arbitrary<Growing>, parse: Parse) {
  // Shrinking would run the slow case hundreds of times.
  return fc.asyncProperty(fc.noShrink(inputs), async ({ what, at }) => {
    function timeAt(size: number): Promise<number> {
      const text = at(size);
      return cost(() => parse(text));
    }
    if ((await timeAt(SIZE)) < QUICK_MS) return;
    const [small, large] = [await timeAt(SIZE / 2), await timeAt(2 * SIZE)];
    const most = Math.max(MOST_RATIO * small, 5 * QUICK_MS);
    // Twice, since the compiler and the collector run at any time.
    if (large > most && (await timeAt(2 * SIZE)) > most)
      throw new Error(`Time grows faster than the input: ${what}`);
  });
}

function importer(name: string, parse: Parse, values: unknown[], tables: string[] = []): Targets {
  return {
    [`${name}, longer`]: grows(pumped(filesOf(values, tables)), parse),
    [`${name}, wider`]: grows(widened(values), parse),
  };
}

export const GROWTH: Targets = {
  arguments: grows(pumped(argumentText), (text) => parseArguments(text, true)),
  "leaks, native protocol": grows(pumped(leakyText), (text) => lifted(piecesOf(text, [500]), "native")),
  "leaks, text protocol": grows(pumped(leakyText), (text) => lifted([text], "text")),
  streams: grows(pumped(streamText), (text) => mended(text, [500])),
  prompts: grows(pumped(fc.constantFrom(...TABLES.prompts)), (text) => readPrompts(text, ["a", "b"])),
  ...importer("catalogs", readImport, CATALOGS, TABLES.catalog),
  ...importer("cases", readCases, CASES, TABLES.cases),
  ...importer("messages", (file) => readMessages(file, ["a"]), MESSAGES, TABLES.messages),
  ...importer("intents", readIntentMapping, INTENTS, TABLES.intents),
  ...importer("runs", readRuns, RUNS),
};
