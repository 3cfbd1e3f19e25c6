import type { Kysely } from "kysely";

export async function casesAndPolicyVersions(db: Kysely<unknown>): Promise<void> {
  const workspaceTable = (name: string) =>
    db.schema
      .createTable(name)
      .addColumn("workspace_id", "text", (column) =>
        column.notNull().references("workspaces.id").onDelete("cascade"),
      )
      .addColumn("document", "text", (column) => column.notNull());

  await workspaceTable("cases")
    .addColumn("id", "text", (column) => column.notNull())
    .addColumn("fingerprint", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("cases_key", ["workspace_id", "id"])
    .addUniqueConstraint("cases_are_distinct", ["workspace_id", "fingerprint"])
    .execute();
  await workspaceTable("policy_versions")
    .addColumn("number", "integer", (column) => column.notNull())
    .addColumn("created_at", "double precision", (column) => column.notNull())
    .addPrimaryKeyConstraint("policy_versions_key", ["workspace_id", "number"])
    .execute();
}
