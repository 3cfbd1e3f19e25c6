import { type Random, seededRandom } from "../../base/random.ts";
import type { LabelledCase } from "../../workspace/cases.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";
import { referenceAmong, standsIn } from "../../workspace/value-cases.ts";
import { identityOf } from "./merge.ts";
import { type Pool, poolsFor } from "./records.ts";
import { typosOf } from "./wrong-names.ts";

const MOST_IN_VIEW = 6;
/** Few records make few different cases, so the draws that repeat one must end somewhere. */
const DRAWS_PER_CASE = 5;

/** Every wrong value that one kind of fault can make from a real one. */
type Damage = (value: string) => string[];

const DAMAGES: Record<"address" | "id", Record<string, Damage>> = {
  address: {
    "wrong-domain": (value) =>
      ["example.com", "company.com", "gmail.com"].map((to) => `${boxOf(value)}@${to}`),
    "first-name-only": (value) => {
      const [first, surname] = boxOf(value).split(/[._-]/);
      return surname ? [`${first}@example.com`, first + value.slice(value.indexOf("@"))] : [];
    },
    typo: (value) => typosOf(boxOf(value)).map((box) => box + value.slice(value.indexOf("@"))),
  },
  id: {
    "digit-off": (value) =>
      [...value.matchAll(/\d/g)]
        .slice(-4)
        .flatMap(({ index }) =>
          [..."0123456789"].map((to) => value.slice(0, index) + to + value.slice(index + 1)),
        ),
    "digits-swapped": (value) =>
      [...value.matchAll(/\d(?=(\d))/g)].map(
        ({ 0: digit, 1: next, index }) => value.slice(0, index) + next + digit + value.slice(index + 2),
      ),
  },
};

function boxOf(address: string): string {
  return address.slice(0, address.indexOf("@"));
}

/**
 * Invents values beside a few real records each. The label comes from how a value was made, and no scorer has
 * a part in it. No case comes twice, so few records give fewer cases than `count`.
 */
export function generateValueCases(
  tools: readonly WorkspaceTool[],
  { seed, count }: { seed: number; count: number },
): LabelledCase[] {
  const random = seededRandom(seed);
  const pools = poolsFor(tools, random);
  const cases = new Map<string, LabelledCase>();
  for (let draw = 0; cases.size < count && draw < DRAWS_PER_CASE * count; draw++) {
    const sort = draw % 2 === 0 ? "address" : "id";
    const pool = pick(
      pools.filter(({ place }) => place.kind === sort),
      random,
    );
    const item = pool && drawCase(pool, DAMAGES[sort], random);
    if (!item || cases.has(identityOf(item))) continue;
    cases.set(identityOf(item), { id: `synthetic-value-${cases.size + 1}`, ...item, origin: "synthetic" });
  }
  return [...cases.values()];
}

function drawCase({ place, records }: Pool, damages: Record<string, Damage>, random: Random) {
  const [stranger, ...others] = random.shuffled(records);
  const inView = others.slice(0, 1 + random.below(MOST_IN_VIEW));
  const values = inView.map(({ value }) => value);
  const kind = pick([...Object.keys(damages), "placeholder", "stranger"], random) as string;
  const damage = damages[kind];

  let called: string | undefined;
  let expected: string[] = [];
  if (damage) {
    const unreal = damage(pick(values, random) as string).filter(
      (each) => !records.some(({ value }) => value === each),
    );
    called = pick(unreal, random);
    // `lena@example.com` may stand for either Lena.
    expected = values.filter((value) => damage(value).includes(called ?? ""));
  } else if (kind === "placeholder") {
    const placeholders =
      place.kind === "address"
        ? ["user@example.com", "customer@example.com", "<email>"]
        : [`<${place.parameter}>`, "12345", "abc123", "unknown"];
    called = pick(placeholders, random);
    // It says nothing of which record is meant, unless there is only one.
    expected = values.length === 1 ? values : [];
  } else called = stranger?.value;

  if (called === undefined || inView.some(({ text }) => standsIn(text, called))) return undefined;
  return { called, expected, kind, reference: referenceAmong(called, place, inView) };
}

function pick<Item>(items: readonly Item[], random: Random): Item | undefined {
  return items[random.below(items.length)];
}
