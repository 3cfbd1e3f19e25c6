import { sql } from "kysely";
import { expect, test } from "vitest";
import { describeLocation, openStore } from "./open.ts";
import { rowsOf, times, useStores } from "./testing/store.ts";
import { installSamples } from "./workspaces.ts";

const emptyStore = useStores();

test("a database from a newer version is refused", async () => {
  const { db, location } = await emptyStore();
  await sql`insert into kysely_migration values ('999-future', '2999-01-01')`.execute(db);
  await expect(openStore(location)).rejects.toThrow("newer version");
});

test("samples that are added several times at once are there once", async () => {
  const { db } = await emptyStore();
  const samples = ["a", "b"].map((id) => ({ id, workspace: { name: id, tools: [] } }));
  await times(6, () => installSamples(db, samples));
  expect(await rowsOf(db, "workspaces")).toHaveLength(2);
});

test.each([
  ["postgres://ada:s3cret@db.example.com:6432/tools?sslmode=verify-full", "db.example.com:6432/tools"],
  ["postgresql://db.example.com/tools?user=ada@example.com&password=s3cret", "db.example.com/tools"],
  ["postgres://ada:s3cret@/tools?host=/run/postgresql", "/run/postgresql/tools"],
])("%s is described without its password", (databaseUrl, place) => {
  expect(describeLocation({ databaseUrl })).toBe(`PostgreSQL at ${place}`);
});

test.each([
  "mysql://ada:s3cret@db.example.com/tools",
  "host=db.example.com password=s3cret",
  "postgres://ada:s3cret/x@db.example.com/tools",
  "postgres://ada:12/s3cret@db.example.com/tools",
  "postgres://ada:12#s3cret@db.example.com/tools",
  "postgres://ada:12?s3cret@db.example.com/tools",
])("%s is refused without being quoted", (databaseUrl) => {
  expect(() => describeLocation({ databaseUrl })).toThrow(/^DATABASE_URL must look like(?!.*s3cret)/);
});
