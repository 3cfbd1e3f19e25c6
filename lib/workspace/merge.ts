import { isJsonObject, isSame, type JsonObject, objectOr, valueAt } from "../base/json/value.ts";
import { resolvePolicy } from "../validator/policy.ts";
import type { Policy } from "../validator/schema.ts";

/** A place that two people changed, each in their own way. `theirs` is missing where they deleted it. */
export type Conflict = { path: string[]; theirs: unknown };

/** Both people's changes together. `mine` and `theirs` differ only in who wins the conflicts. */
export type Merged<Value> = { mine: Value; theirs: Value; conflicts: Conflict[] };

/** Joins two versions that were both made from `base`. */
export type Merge = <Value>(base: Value, mine: Value, theirs: Value) => Merged<Value>;

const agreed = <Value>(value: Value): Merged<Value> => ({ mine: value, theirs: value, conflicts: [] });

/** For a value that is never taken apart, such as a text. */
export const mergeWhole: Merge = (base, mine, theirs) => {
  if (isSame(base, mine)) return agreed(theirs);
  if (isSame(base, theirs) || isSame(mine, theirs)) return agreed(mine);
  return { mine, theirs, conflicts: [{ path: [], theirs }] };
};

/** The same result, with its conflicts placed under a name, such as their tool's. */
export function under<Value>(name: string, merged: Merged<Value>): Merged<Value> {
  const conflicts = merged.conflicts.map(({ path, theirs }) => ({ path: [name, ...path], theirs }));
  return { ...merged, conflicts };
}

/** The same result, with both versions turned into something else, such as the requests that save them. */
export function mapMerged<From, To>(merged: Merged<From>, turn: (value: From) => To): Merged<To> {
  return { mine: turn(merged.mine), theirs: turn(merged.theirs), conflicts: merged.conflicts };
}

/** For an object, member by member. One that was deleted on one side and changed on the other is a conflict. */
function byMember(mergeOf: (key: string) => Merge = () => mergeWhole): Merge {
  return <Value>(base: Value, mine: Value, theirs: Value) => {
    if (!isJsonObject(base) || !isJsonObject(mine) || !isJsonObject(theirs))
      return mergeWhole(base, mine, theirs);
    const members = Object.keys({ ...theirs, ...mine }).map((key) => {
      const at = (object: JsonObject): unknown => valueAt(object, [key]);
      return [key, under(key, mergeOf(key)(at(base), at(mine), at(theirs)))] as const;
    });
    const objectOf = (side: "mine" | "theirs") =>
      Object.fromEntries(
        members.flatMap(([key, merged]) => (merged[side] === undefined ? [] : [[key, merged[side]]])),
      ) as Value;
    const conflicts = members.flatMap(([, merged]) => merged.conflicts);
    return { mine: objectOf("mine"), theirs: objectOf("theirs"), conflicts };
  };
}

/** For an object whose members are not taken apart, such as a form. */
export const mergeFields = byMember();

/** For some of an object's fields. One that `base` leaves out counts as unchanged since. */
export function mergeChanges<Fields extends object>(
  base: Partial<Fields> | undefined,
  changes: Partial<Fields>,
  saved: Fields,
): Merged<Fields> {
  const from = { ...saved, ...base };
  return mergeFields(from, { ...from, ...changes }, saved);
}

/** For a workspace's name, system prompt and files. */
export const mergeDetails = byMember((key) => (key === "files" ? mergeFields : mergeWhole));

/** For a list of names, where adding or removing one never conflicts. */
const mergeNames: Merge = <Value>(...versions: [Value, Value, Value]) => {
  const whole = mergeWhole(...versions);
  if (whole.conflicts.length === 0) return whole;
  const [base, mine, theirs] = versions.map((names) => new Set(names as string[] | undefined)) as [
    Set<string>,
    Set<string>,
    Set<string>,
  ];
  const stays = (name: string): boolean => !base.has(name) || (mine.has(name) && theirs.has(name));
  return agreed([...new Set([...mine, ...theirs])].filter(stays) as Value);
};

const NAME_LISTS = ["aliases", "requires", "allowedTools", "tools", "examples"];

/** For a tool, a rule or a saved message. */
export const mergeItem = byMember((key) =>
  key === "references" ? mergeGroup : NAME_LISTS.includes(key) ? mergeNames : mergeWhole,
);

/** For a list of tools, rules or saved messages, item by item. Two different new orders are a conflict. */
export function mergeList<Item>(
  keyOf: (item: Item) => string,
  ...lists: [base: Item[], mine: Item[], theirs: Item[]]
): Merged<Item[]> {
  const whole = mergeWhole(...lists);
  const [base, mine, theirs] = lists.map((list) => list.map(keyOf)) as [string[], string[], string[]];
  const hasRepeats = [base, mine, theirs].some((keys) => new Set(keys).size < keys.length);
  if (whole.conflicts.length === 0 || hasRepeats) return whole;

  const byKey = (list: Item[]) => Object.fromEntries(list.map((item) => [keyOf(item), item]));
  const items = byMember(() => mergeItem)(byKey(lists[0]), byKey(lists[1]), byKey(lists[2]));
  const [inMine, inTheirs] = [new Set(mine), new Set(theirs)];
  const shared = new Set(base.filter((key) => inMine.has(key) && inTheirs.has(key)));
  const orderOf = (keys: string[]): string[] => keys.filter((key) => shared.has(key));
  const order = under("order", mergeWhole(orderOf(base), orderOf(mine), orderOf(theirs)));

  function listOf(side: "mine" | "theirs"): Item[] {
    // An item that only one side has stays after the shared item that it follows there.
    const followers = new Map([undefined, ...shared].map((key) => [key, new Set<string>()]));
    for (const keys of [theirs, mine]) {
      let leader: string | undefined;
      for (const key of keys) {
        if (shared.has(key)) leader = key;
        else followers.get(leader)?.add(key);
      }
    }
    const keys = [undefined, ...order[side]].flatMap((key) => [key ?? [], ...(followers.get(key) ?? [])]);
    return [...new Set(keys.flat())].flatMap((key) => (valueAt(items[side], [key]) as Item) ?? []);
  }
  const conflicts = [...items.conflicts, ...order.conflicts];
  return { mine: listOf("mine"), theirs: listOf("theirs"), conflicts };
}

/** For a group of settings that is left out while it is empty: a policy's `gates`, or a tool's `references`. */
const mergeGroup: Merge = <Value>(base: Value, mine: Value, theirs: Value) =>
  [base, mine, theirs].every((group) => group === undefined || isJsonObject(group))
    ? mapMerged(
        mergeFields(base ?? {}, mine ?? {}, theirs ?? {}),
        (group) => (Object.keys(group).length > 0 ? group : undefined) as Value,
      )
    : mergeWhole(base, mine, theirs);

/** Setting by setting. A threshold belongs to the scale of its scorer or matcher, so each side's stays with that. */
export function mergePolicy(base: Policy, mine: Policy, theirs: Policy): Merged<Policy> {
  const [ours, others] = [resolvePolicy(mine), resolvePolicy(theirs)];
  const differing = SCALES.filter(([scale]) => ours[scale] !== others[scale]);
  const bundled = (policy: Policy): JsonObject =>
    differing.reduce((sofar: JsonObject, keys) => {
      const rest = Object.entries(sofar).filter(([key]) => !keys.some((each) => each === key));
      return {
        ...Object.fromEntries(rest),
        [keys[0]]: Object.fromEntries(keys.map((key) => [key, policy[key]])),
      };
    }, policy);
  const merge = byMember((key) => (differing.some(([scale]) => scale === key) ? mergeWhole : mergeGroup));
  return mapMerged(merge(bundled(base), bundled(mine), bundled(theirs)), (merged) =>
    differing.reduce((sofar, [scale]) => {
      const { [scale]: bundle, ...rest } = sofar;
      return mergePatch(rest, bundle as JsonObject);
    }, merged),
  );
}

const SCALES = [
  ["scorer", "threshold", "intentThresholds"],
  ["intentMatcher", "exampleThreshold"],
] as const;

/** Applies a JSON merge patch. An object that is left empty is removed too. */
export function mergePatch(target: JsonObject, patch: JsonObject): JsonObject {
  const merged = new Map(Object.entries(target));
  for (const [key, value] of Object.entries(patch)) {
    const next = isJsonObject(value) ? mergePatch(objectOr(merged.get(key)), value) : value;
    if (next == null || (isJsonObject(next) && Object.keys(next).length === 0)) merged.delete(key);
    else merged.set(key, next);
  }
  return Object.fromEntries(merged);
}

/** The merge patch that turns one object into another. */
export function patchBetween(before: JsonObject, after: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.keys({ ...before, ...after }).flatMap((key) => {
      const [was, now] = [valueAt(before, [key]), valueAt(after, [key])];
      if (isSame(was, now)) return [];
      return [[key, isJsonObject(was) && isJsonObject(now) ? patchBetween(was, now) : (now ?? null)]];
    }),
  );
}
