import type { ColumnDefinitionBuilder, Kysely } from "kysely";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

/** What the OTLP receiver keeps of spans, so that later ones can join them. */
export async function spans({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable("span_groups")
    .addColumn("workspace_id", "text", (column) =>
      column.notNull().references("workspaces.id").onDelete("cascade"),
    )
    .addColumn("id", "text", required)
    .addColumn("hash", "text", required)
    .addColumn("log_id", "text", required)
    .addColumn("conversation", "text")
    .addColumn("updated_at", "double precision", required)
    .addPrimaryKeyConstraint("span_groups_key", ["workspace_id", "id"])
    .execute();
  await schema.createIndex("span_groups_by_log").on("span_groups").column("log_id").execute();

  await schema
    .createTable("span_keys")
    .addColumn("workspace_id", "text", required)
    .addColumn("key", "double precision", required)
    .addColumn("at", "double precision", required)
    .addColumn("group_id", "text", required)
    .addPrimaryKeyConstraint("span_keys_key", ["group_id", "workspace_id", "key"])
    .addForeignKeyConstraint(
      "span_keys_group",
      ["workspace_id", "group_id"],
      "span_groups",
      ["workspace_id", "id"],
      (key) => key.onDelete("cascade"),
    )
    .execute();
  await schema
    .createIndex("span_keys_by_time")
    .on("span_keys")
    .columns(["key", "workspace_id", "at"])
    .execute();
}
