/** The database did not answer, which says nothing about the query. It may be back at the next one. */
export class DatabaseUnavailable extends Error {
  override readonly name = "DatabaseUnavailable";
}

/** By name, because each route's bundle may have its own copy of the class. */
export function isUnavailable(error: unknown): error is DatabaseUnavailable {
  return error instanceof Error && error.name === "DatabaseUnavailable";
}
