const ADVICE =
  "DATABASE_URL must look like postgres://user:password@host:5432/database, with any of @ / ? # % in the password percent-encoded. Unset it to use SQLite.";

/** Names the server and database of a URL, and never its password. */
export function describePostgres(text: string): string {
  // A URL for a Unix socket may have a user and no host, which `pg` takes and `URL` does not.
  const standard = text.replace("@/", "@localhost/");
  if (!/^postgres(?:ql)?:\/\//.test(text) || !URL.canParse(standard)) throw new Error(ADVICE);
  const { host, pathname, search, searchParams, hash } = new URL(standard);
  // After a bare / ? or # in a password, parts of it would be read, and shown, as the host and the database.
  if (hash || pathname.includes("@") || (!pathname && search.includes("@"))) throw new Error(ADVICE);
  return `PostgreSQL at ${searchParams.get("host") || host || "localhost"}${pathname}`;
}
