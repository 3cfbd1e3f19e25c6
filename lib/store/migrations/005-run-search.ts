import type { Kysely } from "kysely";

export async function runSearch(_db: Kysely<unknown>): Promise<void> {}
