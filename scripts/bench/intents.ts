import { execFileSync } from "node:child_process";
import { leansOnEarlier } from "../../lib/conversation/follow-up.ts";
import { LocalEmbedder } from "../../lib/models/embeddings/local.ts";
import { readSettings } from "../../lib/server/settings.ts";
import { createValidator, type Embed, type IntentRule } from "../../lib/validator/index.ts";
import { textsToEmbed } from "../../lib/validator/intents/scores.ts";
import { centroidOfMeanings, centroidOfWords } from "./intents/centroid.ts";
import { clinc, followUpsOf, negationsOf, SETS, type Sets, setsOf, type Trial } from "./intents/data.ts";
import { printOverlaps } from "./intents/overlap.ts";
import { judgeTargets, printTable, race, rounded, type Suite, type Target } from "./report.ts";

/** The intent that each message of some trials got, in order. */
type Answers = (string | null)[];
type Method = (trial: Trial) => Answers | Promise<Answers>;
type Row = { method: string; answers: Record<keyof Sets, Answers> };

/** CLINC's intents for a reply, such as "yes" or "say that again", which are no requests of their own. */
const REPLIES = ["yes", "no", "maybe", "repeat", "cancel", "thank_you"];

function rulesOf({ examples }: Trial): IntentRule[] {
  return Object.entries(examples).map(([name, texts]) => ({ name, examples: texts, allowedTools: [] }));
}

/** The validator with its defaults: by `meaning` if there is an embedder, and otherwise by `words`. */
function toolgate(embed?: Embed): Method {
  return async (trial) => {
    const policy = { intentMatcher: embed ? "meaning" : "words" } as const;
    const validator = createValidator({ tools: [], intents: rulesOf(trial), policy }, { embed });
    await validator.prepare(trial.messages.map(({ text }) => text));
    return trial.messages.map(({ text }) => validator.classify(text).intent);
  };
}

async function answersOf(method: Method, trials: readonly Trial[]): Promise<Answers> {
  const answers: Answers = [];
  for (const trial of trials) answers.push(...(await method(trial)));
  return answers;
}

async function rowOf(name: string, method: Method, sets: Sets): Promise<Row> {
  const answers: [string, Answers][] = [];
  for (const set of SETS) answers.push([set, await answersOf(method, sets[set])]);
  return { method: name, answers: Object.fromEntries(answers) as Row["answers"] };
}

function percentOf(outcomes: readonly boolean[]): number {
  return (100 * outcomes.filter(Boolean).length) / outcomes.length;
}

function countOf(outcomes: readonly boolean[]): string {
  return `${outcomes.filter(Boolean).length} of ${outcomes.length}`;
}

function sharesOf(trials: readonly Trial[], answers: Answers): { right: number; alone: number } {
  const messages = trials.flatMap((trial) => trial.messages);
  const shareOf = (isInScope: boolean): number =>
    percentOf(
      messages.flatMap(({ intent }, at) => ((intent !== null) === isInScope ? answers[at] === intent : [])),
    );
  return { right: shareOf(true), alone: shareOf(false) };
}

/** Prints every row, and gives the targets of the first. */
function compare(sets: Sets, rows: readonly [Row, ...Row[]], leastRight: number): Target[] {
  printTable(
    ["Right / out of scope left alone", ...SETS],
    rows.map(({ method, answers }) => [
      method,
      ...SETS.map((set) => {
        const { right, alone } = sharesOf(sets[set], answers[set]);
        return `${right.toFixed(1)}% / ${alone.toFixed(1)}%`;
      }),
    ]),
  );
  const [{ method, answers }] = rows;
  return SETS.flatMap((set) => {
    const { right, alone } = sharesOf(sets[set], answers[set]);
    return [
      { what: `${method}, ${set}: right`, measured: right, atLeast: leastRight, unit: "%" },
      { what: `${method}, ${set}: left alone`, measured: alone, atLeast: 80, unit: "%" },
    ];
  });
}

async function printNegations(methods: Record<string, Method>): Promise<void> {
  const trials = negationsOf("report");
  const messages = trials.flatMap((trial) => trial.messages);
  const rows: string[][] = [];
  for (const [name, method] of Object.entries(methods)) {
    const answers = await answersOf(method, trials);
    const counts = (["negated", "intent"] as const).map((field) =>
      countOf(messages.map((message, at) => message[field] === answers[at])),
    );
    rows.push([name, ...counts]);
  }
  printTable(["Negations", "On the rule that they negate", "Right"], rows);
}

function printFollowUps({ messages }: Trial): void {
  const own = followUpsOf("report");
  const requests = messages.filter(({ intent }) => !REPLIES.includes(intent ?? ""));
  const rows = {
    "Follow-ups and answers": own.filter(({ leans }) => leans),
    "Requests of their own": own.filter(({ leans }) => !leans),
    "CLINC's requests": requests,
    "The same after a yes-or-no question": requests.map(({ text }) => ({ text, after: "Shall I go on?" })),
    "The same after an open question": requests.map(({ text }) => ({ text, after: "Which do you mean?" })),
  };
  printTable(
    ["Messages", "Keep the previous intent"],
    Object.entries<{ text: string; after?: string }[]>(rows).map(([name, items]) => [
      name,
      countOf(items.map(({ text, after }) => leansOnEarlier(text, after))),
    ]),
  );
}

/** Each pattern is a keyword, and no message matches one, so all 150 are tried. */
function speedAmong(trial: Trial): Target {
  const intents = rulesOf(trial);
  const keywords = intents.map(({ name }) => ({ name, patterns: [`\\b${name}\\b`], allowedTools: [] }));
  const byPatterns = createValidator({ tools: [], intents: keywords });
  const texts = trial.messages.map(({ text }) => text).filter((text) => !byPatterns.classify(text).intent);
  const classifying = (classify: (text: string) => unknown) => (): number =>
    texts.map((text) => classify(text)).length;
  const { words, scan } = race(7, {
    words: classifying(createValidator({ tools: [], intents }).classify),
    scan: classifying(byPatterns.classify),
  });
  const from = `${rounded(words)} µs, ${rounded(scan)} µs`;
  return { what: "words, beside a scan of 150 patterns", from, measured: words / scan, atMost: 3, unit: "×" };
}

export const intents: Suite = {
  name: "intents",
  title:
    "Intents by words, and follow-ups (messages that nothing was fitted to; all but CLINC's are model-labelled)",
  needs: "data",
  async run(data) {
    const sets = setsOf(data, "report");
    const words = await rowOf("words", toolgate(), sets);
    const targets = compare(sets, [words, await rowOf("A plain centroid", centroidOfWords, sets)], 70);
    await printNegations({ words: toolgate(), "A plain centroid": centroidOfWords });
    printFollowUps(clinc(data, "report"));
    printOverlaps(clinc(data, "report"));
    return judgeTargets([...targets, speedAmong(clinc(data, "report"))]);
  },
};

/** By text, MiniLM's vector of each example and message, as it is written and as the matcher reads it. */
async function vectorsFor(trials: readonly Trial[]): Promise<Map<string, number[]>> {
  const written = trials.flatMap(({ examples, messages }) => [
    ...Object.values(examples).flat(),
    ...messages.map(({ text }) => text),
  ]);
  const texts = [...new Set([...written, ...textsToEmbed(written)])];
  const embedder = new LocalEmbedder(readSettings().modelsDir);
  const vectors = await embedder.embed(texts).finally(() => embedder.close());
  return new Map(texts.map((text, at) => [text, vectors[at] ?? []]));
}

function semanticRouterRows(python: string, fit: Sets, report: Sets, vectors: Map<string, number[]>): Row[] {
  const input = JSON.stringify({ vectors: Object.fromEntries(vectors), fit, report });
  const output = execFileSync(python, ["scripts/bench/intents/route.py"], { input, maxBuffer: 2 ** 26 });
  return Object.entries<Row["answers"]>(JSON.parse(output.toString())).map(([aggregation, answers]) => ({
    method: `semantic-router, ${aggregation}`,
    answers,
  }));
}

export const meaning: Suite = {
  name: "meaning",
  title: "Intents by meaning, on the same messages, with all-MiniLM-L6-v2 (it is fetched once)",
  needs: "data",
  async run(data) {
    const python = process.env.SEMANTIC_ROUTER_PYTHON;
    const [fit, sets] = [setsOf(data, "fit"), setsOf(data, "report")];
    const needed = [sets, ...(python ? [fit] : [])].flatMap((each) => Object.values(each).flat());
    const vectors = await vectorsFor([...needed, ...negationsOf("report")]);
    const ours = toolgate(async (texts) => texts.map((text) => vectors.get(text) ?? []));
    const centroid: Method = (trial) => centroidOfMeanings(trial, vectors);
    const rows = [
      await rowOf("meaning", ours, sets),
      await rowOf("A plain centroid", centroid, sets),
    ] as const;
    const targets = compare(
      sets,
      [...rows, ...(python ? semanticRouterRows(python, fit, sets, vectors) : [])],
      85,
    );
    if (!python)
      console.log("To compare with semantic-router, set SEMANTIC_ROUTER_PYTHON to a Python that has it.\n");
    await printNegations({ meaning: ours, "A plain centroid": centroid });
    printOverlaps(clinc(data, "report"), vectors);
    return judgeTargets(targets);
  },
};
