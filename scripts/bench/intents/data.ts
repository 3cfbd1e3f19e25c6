import { seededRandom } from "../../../lib/base/random.ts";
import { readJson, readLines } from "../data.ts";

/** Weights and thresholds were chosen on the `fit` part of each set. Figures come from the other. */
export type Part = "fit" | "report";

/** `negated` names the rule that the message turns down. */
export type Labelled = { text: string; intent: string | null; negated?: string };

/** A workspace's examples by rule, with messages to classify. */
export type Trial = { examples: Record<string, string[]>; messages: Labelled[] };

type OwnWorkspace = Pick<Trial, "examples"> & {
  part: Part;
  messages: Record<string, string[]>;
  unrelated: string[];
  negations: Labelled[];
};

const FOLDER = "scripts/bench/intents";
const DRAWS = 60;

export function clinc(data: string, part: Part): Trial {
  const { examples, messages } = readJson<Trial>(data, "intents/clinc150.json");
  return { examples, messages: messages.filter((_, at) => at % 2 === (part === "fit" ? 0 : 1)) };
}

/** A few intents with five examples each. Half of what is out of scope belongs to the other intents, and half to none. */
function drawnFrom({ examples, messages }: Trial, part: Part, rules: number): Trial[] {
  const { shuffled } = seededRandom("intents", part);
  const unrelated = messages.filter(({ intent }) => intent === null);
  return Array.from({ length: DRAWS }, () => {
    const drawn = shuffled(Object.entries(examples)).slice(0, rules);
    const isDrawn = ({ intent }: Labelled): boolean => drawn.some(([name]) => name === intent);
    const others = messages.filter((message) => message.intent !== null && !isDrawn(message));
    const outside = [others, unrelated].flatMap((each) => shuffled(each).slice(0, 20));
    return {
      examples: Object.fromEntries(drawn.map(([name, texts]) => [name, shuffled(texts).slice(0, 5)])),
      messages: [...messages.filter(isDrawn), ...outside.map(({ text }) => ({ text, intent: null }))],
    };
  });
}

function ownWorkspaces(part: Part): OwnWorkspace[] {
  return readLines<OwnWorkspace>(FOLDER, "workspaces.jsonl").filter((each) => each.part === part);
}

export const SETS = [
  "CLINC150",
  "4 rules from CLINC",
  "2 rules from CLINC",
  "1 rule from CLINC",
  "4 rules for an agent",
] as const;
export type Sets = Record<(typeof SETS)[number], Trial[]>;

export function setsOf(data: string, part: Part): Sets {
  const whole = clinc(data, part);
  return {
    CLINC150: [whole],
    "4 rules from CLINC": drawnFrom(whole, part, 4),
    "2 rules from CLINC": drawnFrom(whole, part, 2),
    "1 rule from CLINC": drawnFrom(whole, part, 1),
    "4 rules for an agent": ownWorkspaces(part).map(({ examples, messages, unrelated }) => ({
      examples,
      messages: [
        ...Object.entries(messages).flatMap(([intent, texts]) => texts.map((text) => ({ text, intent }))),
        ...unrelated.map((text) => ({ text, intent: null })),
      ],
    })),
  };
}

export function negationsOf(part: Part): Trial[] {
  return ownWorkspaces(part).map(({ examples, negations }) => ({ examples, messages: negations }));
}

/** `after` is what the assistant said last. */
type FollowUp = { part: Part; after?: string; text: string; leans: boolean };

export function followUpsOf(part: Part): FollowUp[] {
  return readLines<FollowUp>(FOLDER, "follow-ups.jsonl").filter((each) => each.part === part);
}
