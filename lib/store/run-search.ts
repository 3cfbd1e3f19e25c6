export type RunSearchTables = Record<never, never>;
