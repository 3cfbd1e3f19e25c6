import { expressionBuilder, type SelectQueryBuilder, sql } from "kysely";
import type { RunPage } from "../contract/replies.ts";
import type { CommonRejections, RunFilter, RunSearchQuery } from "../contract/runs.ts";
import { decodeTerm, encodeTerm, indexRuns } from "./run-index.ts";
import { isUnspaced, missValue, readMiss, searchWords, type Term } from "./run-terms.ts";
import { summaryOf } from "./runs.ts";
import type { Database, Tables } from "./tables.ts";

/** A term with fewer runs than this is looked up. A commoner one is soon met by walking back from the newest run. */
const RARE = 5_000;
/** Words with fewer runs than this are scanned for only once. */
const FEW = 200;
/** Terms meet often when this many of the latest runs have them all. */
const SAMPLE = { runs: 1_000, matches: 10 };
/** How far back the commonest rejections are counted, in runs. */
const COUNTED_RUNS = 2_000;
const MOST_SHOWN = 8;
const MOST_WORDS = 8;
const MOST_MODELS = 200;

const NO_REJECTIONS: CommonRejections = { rejections: [], counted: 0, isPartial: false };

/** Newest first. */
export async function searchRuns(
  db: Database,
  { before, limit, ...filter }: RunSearchQuery,
): Promise<RunPage> {
  let { query } = await matching(db, filter);
  if (before) query = query.where("id", "<", before);
  const rows = await query
    .selectAll()
    .limit(limit + 1)
    .execute();
  const runs = rows.slice(0, limit).map(summaryOf);
  return { runs, next: rows.length > limit ? (runs.at(-1)?.id ?? null) : null };
}

export async function commonRejections(db: Database, filter: RunFilter): Promise<CommonRejections> {
  if (filter.rejections === "without") return NO_REJECTIONS;
  await indexRuns(db);
  const { query } = await matching(db, filter);
  const latest = await query.where("rejections", ">", 0).select("id").limit(COUNTED_RUNS).execute();
  const ids = latest.map(({ id }) => id);
  if (ids.length === 0) return NO_REJECTIONS;
  const rows = await db
    .selectFrom("runs as latest")
    .where("latest.id", "in", ids)
    // A left join keeps the planner from starting at every rejection that was ever made.
    .leftJoin("run_terms as miss", (join) =>
      join.onRef("miss.run_id", "=", "latest.id").on("miss.facet", "in", ["miss", "staged"]),
    )
    .select(({ fn }) => [
      "miss.value",
      fn.countAll().filterWhere("miss.facet", "=", "miss").as("runs"),
      fn.countAll().filterWhere("miss.facet", "=", "staged").as("staged"),
    ])
    .groupBy("miss.value")
    .orderBy("runs", "desc")
    .orderBy("miss.value")
    .execute();
  const rejections = rows
    .flatMap(({ value, runs, staged }) =>
      // PostgreSQL gives counts as text.
      value === null ? [] : { ...readMiss(decodeTerm(value)), runs: Number(runs), staged: Number(staged) },
    )
    .filter(({ gate }) => gate === (filter.gate ?? gate));
  const counted = ids.length;
  return { rejections: rejections.slice(0, MOST_SHOWN), counted, isPartial: counted === COUNTED_RUNS };
}

/** Steps from each model to the next in the index, past all the runs between them. */
export async function modelsOfRuns(db: Database): Promise<string[]> {
  await indexRuns(db);
  const models: string[] = [];
  while (models.length < MOST_MODELS) {
    const next = await db
      .selectFrom("run_terms")
      .select("value")
      .where("facet", "=", "model")
      .where("value", ">", models.at(-1) ?? "")
      .orderBy("value")
      .limit(1)
      .executeTakeFirst();
    if (!next) break;
    models.push(next.value);
  }
  return models.map(decodeTerm);
}

function termsFor({ q = "", mode, model, gate, name }: RunFilter): Term[] {
  const words = [...new Set(searchWords(q.toLowerCase()))].slice(0, MOST_WORDS);
  // Punctuation alone is in no run's words, and must not pass for an empty search.
  if (words.length === 0 && q.trim()) words.push("?");
  const terms: Term[] = words.length > 0 ? [{ facet: "word", value: words.join(" ") }] : [];
  if (mode) terms.push({ facet: "mode", value: mode });
  if (model) terms.push({ facet: "model", value: model });
  if (gate)
    terms.push(
      name === undefined ? { facet: "gate", value: gate } : { facet: "miss", value: missValue(gate, name) },
    );
  return terms;
}

/** Words match by their starts, or anywhere in text without spaces. They are scanned, since an index of them would take ten times the room of the prompts. */
function runsWith(
  db: Database,
  { facet, value }: Term,
): SelectQueryBuilder<Tables, "run_terms" | "run_words", { run_id: string }> {
  if (facet !== "word")
    return db
      .selectFrom("run_terms")
      .select("run_id")
      .where("facet", "=", facet)
      .where("value", "=", encodeTerm(value));
  const rows = db.selectFrom("run_words").select("run_id");
  return rows.where((row) =>
    row.and(value.split(" ").map((word) => row("words", "like", `%${isUnspaced(word) ? "" : " "}${word}%`))),
  );
}

async function matching(db: Database, filter: RunFilter) {
  const { workspaceId, status, rejections, batches } = filter;
  let query = db.selectFrom("runs").orderBy("id", "desc");
  if (workspaceId) query = query.where("workspace_id", "=", workspaceId);
  if (status) query = query.where("status", "=", status);
  if (rejections) query = query.where("rejections", rejections === "with" ? ">" : "=", 0);
  if (batches === "hide") {
    const cells = db.selectFrom("batch_cells").select("run_id");
    query = query.where(({ not, exists, ref }) => not(exists(cells.where("run_id", "=", ref("runs.id")))));
  }
  const terms = termsFor(filter);
  if (terms.length > 0) await indexRuns(db);
  const common: Term[] = [];
  for (const term of terms) {
    const runs = runsWith(db, term);
    const few = term.facet === "word" && (await runs.limit(FEW).execute()).map(({ run_id }) => run_id);
    // PostgreSQL refuses an empty list.
    if (few && few.length < FEW) query = query.where("id", "in", ["", ...few]);
    else if (await runs.limit(1).offset(RARE).executeTakeFirst()) common.push(term);
    else query = query.where("id", "in", runs);
  }
  const [first, ...others] = common.map((term) => runsWith(db, term));
  if (first && others.length > 0 && common.length === terms.length && !(await oftenMeet(db, common))) {
    query = query.where("id", "in", first.intersect(others));
  } else query = query.where(hasAll(db, common));
  // Kysely refuses to let a query be the value of a promise.
  return { query };
}

function hasAll(db: Database, terms: readonly Term[]) {
  const { and, exists } = expressionBuilder();
  const ofThisRun = (term: Term) => runsWith(db, term).where("run_id", "=", sql.ref<string>("runs.id"));
  // The offset keeps PostgreSQL, which underrates how common a term is, from reading all its runs to join them.
  return and(terms.map((term) => exists(ofThisRun(term).limit(1).offset(0))));
}

/** Common terms that seldom meet would have the walk read every run. It is quicker to intersect their lists. */
async function oftenMeet(db: Database, terms: readonly Term[]): Promise<boolean> {
  const latest = db.selectFrom("runs").select("id").orderBy("id", "desc").limit(SAMPLE.runs);
  const matches = db.selectFrom(latest.as("runs")).select("id").where(hasAll(db, terms));
  return (await matches.limit(SAMPLE.matches).execute()).length === SAMPLE.matches;
}
