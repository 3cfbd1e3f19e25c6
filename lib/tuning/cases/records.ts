import { stringifyExact } from "../../base/json/exact.ts";
import { isJsonObject, parseJson } from "../../base/json/value.ts";
import type { Random } from "../../base/random.ts";
import { nounsOf, placesOf, roleOf } from "../../validator/values/parameters.ts";
import type { Source } from "../../validator/values/suggest.ts";
import { ADDRESSES } from "../../validator/values/tokens.ts";
import type { CaseReference } from "../../workspace/cases.ts";
import type { WorkspaceTool } from "../../workspace/schema.ts";

/** Real values of one sort, each in the record that a tool returned, and a parameter that takes them. */
export type Pool = { place: Omit<CaseReference, "known">; records: (Source & { value: string })[] };

/** Fewer leave nothing to confuse a value with. */
const FEWEST_RECORDS = 3;
const MOST_RECORDS = 200;
const MOST_POOLS = 20;
const WHOLE_ADDRESS = new RegExp(`^${ADDRESSES.source}$`, "i");

/** The addresses and ids in the tools' mock results. Made-up records stand in for a kind that they lack. */
export function poolsFor(tools: readonly WorkspaceTool[], random: Random): Pool[] {
  const found = poolsIn(tools);
  const madeUp = madeUpPools(random).filter(
    ({ place }) => !found.some((pool) => pool.place.kind === place.kind),
  );
  return [...found, ...madeUp];
}

function poolsIn(tools: readonly WorkspaceTool[]): Pool[] {
  const byField = new Map<string, Pool>();

  function visit(data: unknown, tool: string): void {
    if (Array.isArray(data)) for (const item of data) visit(item, tool);
    if (!isJsonObject(data)) return;
    const plain = Object.entries(data).filter(
      ([, member]) => !Array.isArray(member) && !isJsonObject(member),
    );
    for (const [key, member] of plain) {
      const value = String(member);
      const isId = nounsOf(key).at(-1) === "id" && /^(?=.*\d)[\w-]{3,64}$/.test(value);
      const kind = WHOLE_ADDRESS.test(value) ? "address" : isId ? "id" : undefined;
      if (!kind) continue;
      // A plain `id` is another sort of thing in each tool.
      const field = kind === "address" ? "@" : key === "id" ? `${tool} id` : key;
      const pool = byField.get(field) ?? { place: { tool, parameter: key, kind }, records: [] };
      byField.set(field, pool);
      if (pool.records.length < MOST_RECORDS && !pool.records.some((each) => each.value === value))
        pool.records.push({
          value,
          text: stringifyExact(Object.fromEntries(plain)),
          where: `the result of ${tool}`,
        });
    }
    for (const member of Object.values(data)) visit(member, tool);
  }

  for (const { name, behavior } of tools) {
    for (const { result } of behavior?.type === "mock" ? behavior.responses : [])
      visit(typeof result === "string" ? parseJson(result) : result, name);
  }
  const pools = [...byField.values()]
    .filter(({ records }) => records.length >= FEWEST_RECORDS)
    .slice(0, MOST_POOLS);
  const taken = pools.flatMap(({ place: given, records }) => {
    const place = takerOf(given, tools);
    return place ? [{ place, records }] : [];
  });
  // Values that no tool is known to take serve only for want of others.
  return [...taken, ...pools.filter(({ place }) => !taken.some((pool) => pool.place.kind === place.kind))];
}

/** A parameter that takes what a tool gives: `to` for any address, `task_id` for the `id` of `list_tasks`. */
function takerOf({ tool: giver, parameter: key, kind }: Pool["place"], tools: readonly WorkspaceTool[]) {
  const given = nounsOf(key === "id" ? `${giver} id` : key);
  for (const tool of tools) {
    for (const place of placesOf(tool)) {
      const parameter = place.keys.at(-1) ?? "";
      const nouns = nounsOf(parameter);
      const takes =
        kind === "address"
          ? parameter === "to" || roleOf(tool, place) === "address"
          : parameter === key ||
            (nouns.length > 1 && nouns.at(-1) === "id" && nouns.every((noun) => given.includes(noun)));
      if (takes) return { tool: tool.name, parameter, kind };
    }
  }
  return undefined;
}

const FIRST_NAMES = "amara bruno chen dalia emeka farah goran hana ivan jun kofi lena mateo nadia".split(" ");
const SURNAMES = "abara berg costa diallo engel fischer garcia haddad ito jensen moreau novak".split(" ");
const DOMAINS = ["atlas.example", "harbor.example", "juniper.example"];

function madeUpPools(random: Random): Pool[] {
  const pick = (items: readonly string[]): string => items[random.below(items.length)] as string;
  const drawn = (length: number, alphabet: string): string =>
    Array.from({ length }, () => pick([...alphabet])).join("");

  function pool(place: Pool["place"], from: string, key: string, draw: () => string): Pool {
    const values = new Set(Array.from({ length: 40 }, draw));
    const records = [...values].map((value) => ({
      value,
      text: JSON.stringify({ [key]: value, status: pick(["active", "pending", "closed"]) }),
      where: `the result of ${from}`,
    }));
    return { place, records };
  }
  const ids = (thing: string, draw: () => string): Pool =>
    pool(
      { tool: `get_${thing}`, parameter: `${thing}_id`, kind: "id" },
      `list_${thing}s`,
      `${thing}_id`,
      draw,
    );

  return [
    pool(
      { tool: "send_email", parameter: "to", kind: "address" },
      "search_contacts",
      "email",
      () => `${pick(FIRST_NAMES)}.${pick(SURNAMES)}@${pick(DOMAINS)}`,
    ),
    ids("order", () => `ORD-${10_000 + random.below(90_000)}`),
    ids("task", () => String(100 + random.below(900)).padStart(8, "0")),
    ids("customer", () => `cus_${random.below(10)}${drawn(9, "0123456789abcdef")}`),
  ];
}
