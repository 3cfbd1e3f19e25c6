import { insertGroups } from "./insert-groups.ts";
import { REFERENCE, type SnapshotPart } from "./parts.ts";
import type { Database } from "./tables.ts";

// Each part is one row of `snapshots`. Its `holders` counts the references to it: from other parts, from events and
// from `run_snapshots`. The row goes when the last of them does.

/** Adds a holder to each part, and stores those that are new. */
export async function holdParts(transaction: Database, parts: readonly SnapshotPart[]): Promise<void> {
  if (parts.length === 0) return;
  await lockParts(transaction);
  const added = new Map<string, number>();
  const rows: { hash: string; value: string; holders: number }[] = [];
  for (let level = parts; level.length > 0; ) {
    const missing = new Map(level.filter(({ hash }) => !added.has(hash)).map((part) => [part.hash, part]));
    for (const { hash } of level) added.set(hash, (added.get(hash) ?? 0) + 1);
    for (const group of insertGroups([...missing.keys()])) {
      const stored = await transaction
        .selectFrom("snapshots")
        .select("hash")
        .where("hash", "in", group)
        .execute();
      for (const { hash } of stored) missing.delete(hash);
    }
    level = [...missing.values()].flatMap(({ hash, cut }) => {
      const { text, parts } = cut();
      rows.push({ hash, value: text, holders: 0 });
      return parts;
    });
  }
  for (const row of rows) {
    row.holders = added.get(row.hash) ?? 0;
    added.delete(row.hash);
  }
  for (const group of insertGroups(rows)) await transaction.insertInto("snapshots").values(group).execute();
  await addHolders(transaction, added);
}

/** Takes a holder from each part, and deletes those that nothing holds any longer. */
export async function releaseParts(transaction: Database, hashes: readonly string[]): Promise<void> {
  if (hashes.length === 0) return;
  await lockParts(transaction);
  for (let level = hashes; level.length > 0; ) {
    const taken = new Map<string, number>();
    for (const hash of level) taken.set(hash, (taken.get(hash) ?? 0) - 1);
    await addHolders(transaction, taken);
    const inner: string[][] = [];
    for (const group of insertGroups([...taken.keys()])) {
      const unheld = transaction.deleteFrom("snapshots").where("hash", "in", group).where("holders", "=", 0);
      for (const { value } of await unheld.returning("value").execute()) inner.push(referencesIn(value));
    }
    level = inner.flat();
  }
}

/** Puts the parts back into these texts. It gives `undefined` if their run was deleted meanwhile. */
export async function joinParts(db: Database, texts: readonly string[]): Promise<string[] | undefined> {
  const values = new Map<string, string>();
  for (let level = texts; level.length > 0; ) {
    const wanted = [...new Set(level.flatMap(referencesIn))].filter((hash) => !values.has(hash));
    const found = await readParts(db, wanted);
    if (found.size < wanted.length) return undefined;
    for (const [hash, value] of found) values.set(hash, value);
    level = wanted.map((hash) => values.get(hash) ?? "");
  }
  const join = (text: string): string => text.replace(REFERENCE, (_, hash) => join(values.get(hash) ?? ""));
  return texts.map(join);
}

/** By hash, the text of those parts that are there. */
export async function readParts(db: Database, hashes: readonly string[]): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  for (const group of insertGroups(hashes)) {
    const rows = await db
      .selectFrom("snapshots")
      .select(["hash", "value"])
      .where("hash", "in", group)
      .execute();
    for (const { hash, value } of rows) values.set(hash, value);
  }
  return values;
}

export function referencesIn(text: string): string[] {
  return Array.from(text.matchAll(REFERENCE), ([, hash = ""]) => hash);
}

/** Writers of parts take turns. In PostgreSQL they would otherwise deadlock over the rows that they share. */
async function lockParts(transaction: Database): Promise<void> {
  await transaction.updateTable("locks").set({ name: "parts" }).where("name", "=", "parts").execute();
}

async function addHolders(transaction: Database, changes: ReadonlyMap<string, number>): Promise<void> {
  for (const change of new Set(changes.values())) {
    const hashes = [...changes.keys()].filter((hash) => changes.get(hash) === change);
    for (const group of insertGroups(hashes)) {
      await transaction
        .updateTable("snapshots")
        .set((row) => ({ holders: row("holders", "+", change) }))
        .where("hash", "in", group)
        .execute();
    }
  }
}
