import { type ColumnDefinitionBuilder, type Kysely, sql } from "kysely";

const COUNTS =
  "calls failed rejected caught blocked worked missed recovered repeated unchecked prevented falseAlarm";

const required = (column: ColumnDefinitionBuilder) => column.notNull();

/** Logs, the conversations and calls of every source, their running counts, and replays. */
export async function insights(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  const index = (name: string, table: string, columns: string[]) =>
    schema.createIndex(name).on(table).columns(columns);
  const inWorkspace = (name: string) =>
    schema
      .createTable(name)
      .addColumn("workspace_id", "text", (column) =>
        column.notNull().references("workspaces.id").onDelete("cascade"),
      );

  await inWorkspace("logs")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("name", "text", required)
    .addColumn("conversations", "integer", required)
    .addColumn("calls", "integer", required)
    .addColumn("created_at", "double precision", required)
    .addColumn("updated_at", "double precision", required)
    .execute();
  await index("logs_by_workspace", "logs", ["workspace_id"]).execute();

  await inWorkspace("logged_conversations")
    .addColumn("id", "text", required)
    .addColumn("key", "double precision", required)
    .addColumn("log_id", "text")
    .addColumn("source", "text", required)
    .addColumn("simulated", "integer", required)
    .addColumn("calls", "integer", required)
    .addColumn("messages", "integer", required)
    .addColumn("size", "integer", required)
    .addColumn("judged_under", "double precision")
    .addColumn("shown_in", "text")
    .addColumn("parts", "text", required)
    .addColumn("body", "text", required)
    .addPrimaryKeyConstraint("logged_conversations_key", ["workspace_id", "id"])
    .execute();
  await index("logged_conversations_by_key", "logged_conversations", ["workspace_id", "key"]).execute();
  await index("logged_conversations_by_log", "logged_conversations", ["log_id", "id"]).execute();
  await index("logged_conversations_by_judge", "logged_conversations", [
    "workspace_id",
    "judged_under",
  ]).execute();

  await inWorkspace("logged_calls")
    .addColumn("conversation_id", "text", required)
    .addColumn("position", "integer", required)
    .addColumn("key", "double precision", required)
    .addColumn("log_id", "text")
    .addColumn("source", "text", required)
    .addColumn("simulated", "integer", required)
    .addColumn("model", "text", required)
    .addColumn("tool", "text", required)
    .addColumn("parameters", "text", required)
    .addColumn("at", "double precision")
    .addColumn("problem", "text")
    .addColumn("outcomes", "integer", required)
    .addColumn("mark", "text")
    .addColumn("summary", "text", required)
    .addPrimaryKeyConstraint("logged_calls_key", ["workspace_id", "conversation_id", "position"])
    .execute();
  await index("logged_calls_by_key", "logged_calls", ["workspace_id", "key"]).execute();
  await index("logged_calls_by_problem", "logged_calls", [
    "workspace_id",
    "problem",
    "simulated",
    "conversation_id",
    "position",
  ])
    .where(sql.ref("problem"), "is not", null)
    .execute();

  const counts = inWorkspace("call_counts")
    .addColumn("simulated", "integer", required)
    .addColumn("facet", "text", required)
    .addColumn("value", "text", required)
    .addColumn("parameter", "text", required)
    .addPrimaryKeyConstraint("call_counts_key", ["workspace_id", "simulated", "facet", "value", "parameter"]);
  await COUNTS.split(" ")
    .reduce((table, name) => table.addColumn(name, "integer", required), counts)
    .execute();

  await inWorkspace("replays")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("status", "text", required)
    .addColumn("state", "text", required)
    .addColumn("updated_at", "double precision", required)
    .execute();
  await schema
    .createTable("replayed_calls")
    .addColumn("replay_id", "text", (column) => column.notNull().references("replays.id").onDelete("cascade"))
    .addColumn("conversation_id", "text", required)
    .addColumn("position", "integer", required)
    .addColumn("saved", "integer", required)
    .addColumn("draft", "integer", required)
    .addColumn("rejections", "text", required)
    .addPrimaryKeyConstraint("replayed_calls_key", ["replay_id", "conversation_id", "position"])
    .execute();

  await schema.alterTable("runs").addColumn("counted_in", "text").execute();
  await index("runs_by_counted_in", "runs", ["counted_in", "workspace_id", "id"]).execute();
}
