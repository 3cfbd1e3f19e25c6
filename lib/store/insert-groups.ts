const ROWS_PER_INSERT = 500;

/** Rows in groups that each fit one statement, since a database limits how many parameters one has. */
export function* insertGroups<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT)
    yield rows.slice(from, from + ROWS_PER_INSERT);
}
