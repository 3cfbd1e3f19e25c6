import type { Kysely } from "kysely";
import type { BatchStatus } from "../contract/batches.ts";
import type { Replay } from "../contract/insights.ts";
import type { ProxyMode, RunStatus } from "../events/vocabulary.ts";
import type { Count } from "../insights/tally.ts";
import type { Mark, Source } from "../insights/vocabulary.ts";
import type { AuditRecord } from "../modes/mission/events.ts";
import type { RunFacet } from "./run-terms.ts";

/** Text from people and models is always stored as JSON, which has no NUL for a database to trip on. */
type Json = string;

type InWorkspace = { workspace_id: string };
type Origin = InWorkspace & { log_id: string | null; source: Source; simulated: number };

export type Tables = {
  workspaces: {
    id: string;
    name: Json;
    revision: number;
    tool_count: number;
    document: Json;
    embeddings_endpoint: Json | null;
    created_at: number;
  };
  /** The samples that have been put in once, so that a deleted one stays deleted. */
  installed_samples: { id: string };
  runs: {
    id: string;
    conversation_id: string;
    workspace_id: string;
    previous_id: string | null;
    rerun_of: string | null;
    status: RunStatus;
    heading: Json;
    last_seq: number;
    calls: number;
    rejections: number;
    unapproved: number;
    mocked: number;
    lease_owner: string | null;
    lease_until: number | null;
    created_at: number;
    ended_at: number | null;
    /** The logged conversation that has its calls. `null` until they are counted, and empty if they never are. */
    counted_in: string | null;
  };
  /** Until when the runs with this `lease_owner` are held. */
  servers: { id: string; alive_until: number };
  /** Who is signed in. `id` is a keyed hash of the cookie. */
  sessions: { id: string; expires_at: number };
  events: { run_id: string; seq: number; event: Json };
  /** The parts that snapshots and events are cut into, by content hash. See `parts.ts`. */
  snapshots: { hash: string; value: Json; holders: number };
  /** Rows that exist only to be locked. */
  locks: { name: "parts" };
  run_snapshots: { run_id: string; key: string; hash: string };
  /** `fingerprint` is a hash of what makes a case the same as another. */
  cases: { workspace_id: string; id: string; fingerprint: string; document: Json };
  /** `heading` repeats the title and the summary, so that a list reads no document. */
  lessons: { id: string; revision: number; heading: Json; document: Json };
  proxies: { workspace_id: string; mode: ProxyMode; upstream: Json; approval_wait_seconds: number };
  /** See `posted-answers.ts`. */
  posted_answers: { approval_id: string; run_id: string; answer_id: string; approve: number };
  policy_versions: { workspace_id: string; number: number; created_at: number; document: Json };
  /** `record` is the record. The other columns repeat parts of it for filters and counts, with free text as JSON. */
  audit_records: Pick<AuditRecord, "mission_id" | "status" | "outcome" | "selector"> & {
    id: string;
    workspace_id: string;
    ended_at: number;
    model: string;
    injected: number;
    mocked: number;
    intent: string;
    tool: string;
    allowed: number | null;
    confidence: number | null;
    objective: string;
    record: Json;
  };
  batches: {
    id: string;
    workspace_id: string;
    status: BatchStatus;
    paused_because: Json | null;
    /** For a batch with typed keys, until when some server is known to hold them. */
    keys_until: number | null;
    created_at: number;
    heading: Json;
  };
  /** Large and never changed, so kept apart from the row that every claim writes to. */
  batch_plans: { batch_id: string; plan: Json; config: Json };
  batch_cells: {
    batch_id: string;
    position: number;
    /** `apart` has a score that counts towards no figure. */
    state: "pending" | "claimed" | "scored" | "apart";
    claim: string | null;
    claimed_until: number | null;
    run_id: string | null;
    score: Json | null;
  };
  run_terms: { facet: RunFacet; value: string; run_id: string };
  /** Each word follows a space. */
  run_words: { run_id: string; words: string };
  logs: InWorkspace & {
    id: string;
    name: Json;
    conversations: number;
    calls: number;
    created_at: number;
    updated_at: number;
  };
  logged_conversations: Origin & {
    id: string;
    /** A fingerprint by which it is found again. */
    key: number;
    calls: number;
    messages: number;
    size: number;
    /** A fingerprint of the settings under which a log's calls were judged. A run's keep their own verdicts. */
    judged_under: number | null;
    /** The conversation of runs that was made of it, for its timeline. */
    shown_in: string | null;
    /** The hashes of the parts that `body` holds, with spaces between. See `insights/bodies.ts`. */
    parts: string;
    body: Json;
  };
  /** Names here have been through `label`, and so hold no NUL. */
  logged_calls: Origin & {
    conversation_id: string;
    position: number;
    key: number;
    model: string;
    tool: string;
    parameters: Json;
    at: number | null;
    problem: Json | null;
    outcomes: number;
    mark: Mark | null;
    summary: Json;
  };
  /** The sums over `logged_calls`, which change in the same transaction. */
  call_counts: InWorkspace & Count & { simulated: number };
  replays: InWorkspace & { id: string; status: Replay["status"]; state: Json; updated_at: number };
  /** Those that failed, or that either side rejects. `saved` and `draft` are their outcomes. */
  replayed_calls: {
    replay_id: string;
    conversation_id: string;
    position: number;
    saved: number;
    draft: number;
    rejections: Json;
  };
  /** `hash` is the part that holds the steps, and `conversation` the id of the one that they make. See `spans.ts`. */
  span_groups: InWorkspace & {
    id: string;
    hash: string;
    log_id: string;
    conversation: Json | null;
    updated_at: number;
  };
  span_keys: InWorkspace & { key: number; at: number; group_id: string };
};

export type Database = Kysely<Tables>;

/** An open database. */
export type Store = {
  db: Database;
  /** The same database, by a way that never queues behind requests. For the few queries that keep leases alive. */
  heartbeatDb: Database;
  /** And by one whose queries give up rather than hang. For the proxy's records, which are written again. */
  recordingDb: Database;
  /** The time on the machine that has the database. */
  readClock(): Promise<number>;
  close(): Promise<void>;
};
