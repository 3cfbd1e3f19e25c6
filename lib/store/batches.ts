export type BatchTables = Record<never, never>;
