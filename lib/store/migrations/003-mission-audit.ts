import type { Kysely } from "kysely";

export async function missionAudit(_db: Kysely<unknown>): Promise<void> {}
