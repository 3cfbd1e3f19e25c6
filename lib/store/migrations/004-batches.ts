import type { Kysely } from "kysely";

export async function batches(_db: Kysely<unknown>): Promise<void> {}
