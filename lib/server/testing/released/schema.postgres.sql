CREATE TABLE audit_records (
    id text NOT NULL COLLATE pg_catalog."C",
    mission_id text NOT NULL COLLATE pg_catalog."C",
    workspace_id text NOT NULL COLLATE pg_catalog."C",
    ended_at double precision NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    selector text NOT NULL COLLATE pg_catalog."C",
    model text NOT NULL COLLATE pg_catalog."C",
    injected integer NOT NULL,
    mocked integer NOT NULL,
    intent text NOT NULL COLLATE pg_catalog."C",
    tool text NOT NULL COLLATE pg_catalog."C",
    allowed integer,
    confidence double precision,
    objective text NOT NULL COLLATE pg_catalog."C",
    record text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE batch_cells (
    batch_id text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    claim text COLLATE pg_catalog."C",
    claimed_until double precision,
    run_id text COLLATE pg_catalog."C",
    score text COLLATE pg_catalog."C"
);
CREATE TABLE batch_plans (
    batch_id text NOT NULL COLLATE pg_catalog."C",
    plan text NOT NULL COLLATE pg_catalog."C",
    config text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE batches (
    id text NOT NULL COLLATE pg_catalog."C",
    workspace_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    paused_because text COLLATE pg_catalog."C",
    keys_until double precision,
    created_at double precision NOT NULL,
    heading text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE cases (
    workspace_id text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    fingerprint text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE events (
    run_id text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    event text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE installed_samples (
    id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE kysely_migration (
    name character varying(255) NOT NULL,
    "timestamp" character varying(255) NOT NULL
);
CREATE TABLE kysely_migration_lock (
    id character varying(255) NOT NULL,
    is_locked integer DEFAULT 0 NOT NULL
);
CREATE TABLE policy_versions (
    workspace_id text NOT NULL COLLATE pg_catalog."C",
    document text NOT NULL COLLATE pg_catalog."C",
    number integer NOT NULL,
    created_at double precision NOT NULL
);
CREATE TABLE proxies (
    workspace_id text NOT NULL COLLATE pg_catalog."C",
    mode text NOT NULL COLLATE pg_catalog."C",
    upstream text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE run_snapshots (
    run_id text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE run_terms (
    facet text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    run_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE runs (
    id text NOT NULL COLLATE pg_catalog."C",
    conversation_id text NOT NULL COLLATE pg_catalog."C",
    workspace_id text NOT NULL COLLATE pg_catalog."C",
    previous_id text COLLATE pg_catalog."C",
    rerun_of text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    heading text NOT NULL COLLATE pg_catalog."C",
    last_seq integer NOT NULL,
    calls integer NOT NULL,
    rejections integer NOT NULL,
    mocked integer NOT NULL,
    lease_owner text COLLATE pg_catalog."C",
    lease_until double precision,
    created_at double precision NOT NULL,
    ended_at double precision,
    indexed_seq integer DEFAULT 0 NOT NULL
);
CREATE TABLE servers (
    id text NOT NULL COLLATE pg_catalog."C",
    alive_until double precision NOT NULL
);
CREATE TABLE snapshots (
    hash text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE workspaces (
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    revision integer NOT NULL,
    tool_count integer NOT NULL,
    created_at double precision NOT NULL,
    document text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY audit_records
    ADD CONSTRAINT audit_records_mission_id_key UNIQUE (mission_id);
ALTER TABLE ONLY audit_records
    ADD CONSTRAINT audit_records_pkey PRIMARY KEY (id);
ALTER TABLE ONLY batch_cells
    ADD CONSTRAINT batch_cells_key PRIMARY KEY (batch_id, "position");
ALTER TABLE ONLY batch_plans
    ADD CONSTRAINT batch_plans_key PRIMARY KEY (batch_id);
ALTER TABLE ONLY batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY cases
    ADD CONSTRAINT cases_are_distinct UNIQUE (workspace_id, fingerprint);
ALTER TABLE ONLY cases
    ADD CONSTRAINT cases_key PRIMARY KEY (workspace_id, id);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_key PRIMARY KEY (run_id, seq);
ALTER TABLE ONLY installed_samples
    ADD CONSTRAINT installed_samples_pkey PRIMARY KEY (id);
ALTER TABLE ONLY kysely_migration_lock
    ADD CONSTRAINT kysely_migration_lock_pkey PRIMARY KEY (id);
ALTER TABLE ONLY kysely_migration
    ADD CONSTRAINT kysely_migration_pkey PRIMARY KEY (name);
ALTER TABLE ONLY policy_versions
    ADD CONSTRAINT policy_versions_key PRIMARY KEY (workspace_id, number);
ALTER TABLE ONLY proxies
    ADD CONSTRAINT proxies_pkey PRIMARY KEY (workspace_id);
ALTER TABLE ONLY run_snapshots
    ADD CONSTRAINT run_snapshots_key PRIMARY KEY (run_id, key);
ALTER TABLE ONLY run_terms
    ADD CONSTRAINT run_terms_key PRIMARY KEY (run_id, facet, value);
ALTER TABLE ONLY runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY servers
    ADD CONSTRAINT servers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);
CREATE INDEX audit_records_by_workspace ON audit_records USING btree (workspace_id, id);
CREATE INDEX batch_cells_by_run ON batch_cells USING btree (run_id);
CREATE INDEX batch_cells_by_state ON batch_cells USING btree (batch_id, state, "position");
CREATE INDEX batches_by_status ON batches USING btree (status);
CREATE INDEX batches_by_workspace ON batches USING btree (workspace_id, id);
CREATE UNIQUE INDEX one_open_run_per_conversation ON runs USING btree (conversation_id) WHERE (ended_at IS NULL);
CREATE INDEX run_snapshots_by_hash ON run_snapshots USING btree (hash);
CREATE INDEX runs_by_conversation ON runs USING btree (conversation_id, id);
CREATE INDEX runs_by_status ON runs USING btree (status, id);
CREATE INDEX runs_by_term ON run_terms USING btree (facet, value, run_id);
CREATE INDEX runs_by_workspace ON runs USING btree (workspace_id, id);
CREATE INDEX runs_to_index ON runs USING btree (id) WHERE (indexed_seq < last_seq);
ALTER TABLE ONLY batch_cells
    ADD CONSTRAINT batch_cells_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY batch_plans
    ADD CONSTRAINT batch_plans_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES batches(id) ON DELETE CASCADE;
ALTER TABLE ONLY cases
    ADD CONSTRAINT cases_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY events
    ADD CONSTRAINT events_run_id_fkey FOREIGN KEY (run_id) REFERENCES runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY policy_versions
    ADD CONSTRAINT policy_versions_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY proxies
    ADD CONSTRAINT proxies_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES workspaces(id) ON DELETE CASCADE;
ALTER TABLE ONLY run_snapshots
    ADD CONSTRAINT run_snapshots_hash_fkey FOREIGN KEY (hash) REFERENCES snapshots(hash);
ALTER TABLE ONLY run_snapshots
    ADD CONSTRAINT run_snapshots_run_id_fkey FOREIGN KEY (run_id) REFERENCES runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY run_terms
    ADD CONSTRAINT run_terms_run_id_fkey FOREIGN KEY (run_id) REFERENCES runs(id) ON DELETE CASCADE;
