import { sql } from "kysely";
import type { RunPage } from "../../lib/contract/replies.ts";
import {
  elapsed,
  growth,
  judgeTargets,
  printTable,
  rounded,
  type Suite,
  type Target,
  takeTurns,
} from "./report.ts";
import { type Tab, withBrowser } from "./support/browser.ts";
import { fillHistory, type History, USUAL_RUNS } from "./support/many-runs.ts";
import { type Server, STORAGES, type Storage, withServer } from "./support/server.ts";

const LARGE = 100_000;

type Site = History & { server: Server };
type Sites = Record<"usual" | "large", Site>;

/** As the screen asks, in the busy workspace unless another is given. */
const FILTERS: Record<string, (history: History) => Record<string, string>> = {
  "no filter": () => ({}),
  "all workspaces": () => ({ workspaceId: "" }),
  "batch runs shown": () => ({ batches: "show" }),
  "a status": () => ({ status: "failed" }),
  "a status that no run has": () => ({ status: "waiting" }),
  "a mode": () => ({ mode: "workflow" }),
  "a model": () => ({ model: "model-1" }),
  "a gate": () => ({ gate: "name" }),
  "a rejected name": () => ({ gate: "name", name: "acme_export_invoic" }),
  "with rejections": () => ({ rejections: "with" }),
  "without rejections": () => ({ rejections: "without" }),
  "a common word": () => ({ q: "please" }),
  "a first letter": () => ({ q: "c" }),
  "a rare word": () => ({ q: "c417" }),
  "a word with no hit": () => ({ q: "zebra" }),
  "common words that never meet": () => ({ q: "invoice ticket" }),
  "a quiet workspace": ({ quiet }) => ({ workspaceId: quiet }),
  "a quiet workspace, with rejections": ({ quiet }) => ({ workspaceId: quiet, rejections: "with" }),
};

function queryOf(site: Site, filter: Record<string, string> = {}): URLSearchParams {
  return new URLSearchParams({ workspaceId: site.busy, batches: "hide", ...filter });
}

type Timing = { what: string; usual: number; large: number };

async function timeApi(sites: Sites): Promise<Timing[]> {
  const paths: Record<string, (site: Site) => string | Promise<string>> = {
    "List: an older page": async (site) => {
      const { next } = await site.server.api<RunPage>(`/runs?${queryOf(site, { limit: "200" })}`);
      // Among the copies, this is half way back.
      return `/runs?${queryOf(site, { before: site === sites.large ? "run_000050" : `${next}` })}`;
    },
    "List: a conversation in the Playground": ({ conversationId }) => `/conversations/${conversationId}`,
    "List: the models": () => "/run-search/models",
  };
  for (const [what, filterOf] of Object.entries(FILTERS)) {
    paths[`List: ${what}`] = (site) => `/runs?${queryOf(site, filterOf(site))}`;
    paths[`Rejections: ${what}`] = (site) => `/run-search/rejections?${queryOf(site, filterOf(site))}`;
  }
  const timings: Timing[] = [];
  for (const [what, pathOf] of Object.entries(paths)) {
    const asking = (site: Site) => async () => {
      const path = await pathOf(site);
      return elapsed(() => site.server.api(path));
    };
    timings.push({
      what,
      ...(await takeTurns(7, { usual: asking(sites.usual), large: asking(sites.large) })),
    });
  }
  return timings.toSorted((a, b) => a.what.localeCompare(b.what));
}

const LISTED = '[aria-label="Runs"] > li';

type Action = (tab: Tab, site: Site) => Promise<unknown>;

/** In order: each starts from the screen that the one before left. */
const ACTIONS: Record<string, Action> = {
  async "opening Runs"({ page, shows }, { server, busy }) {
    await page.goto(`${server.url}/runs?w=${busy}`);
    await shows(LISTED);
    await shows('[aria-label="Commonest rejections"] > li');
  },
  async "an older page"({ page, shows }) {
    await page.getByRole("button", { name: "Show older runs" }).click();
    await shows(`${LISTED}:nth-child(100)`);
  },
  async "choosing a filter"({ page, shows }) {
    await page.getByLabel("Status").selectOption("failed");
    await shows(`${LISTED}:first-child`, "Failed");
  },
  async "typing a word with no hit"({ page, shows }) {
    await page.getByLabel("Search runs").pressSequentially("cobra");
    await shows("main", "No run matches");
  },
  async "opening a conversation"({ page, shows }, { server, busy, conversationId }) {
    await page.goto(`${server.url}/?w=${busy}&c=${conversationId}`);
    await shows("article:nth-of-type(5)", "Done.");
  },
};

function timeScreen(sites: Sites): Promise<Timing[]> {
  return withBrowser(async (open) => {
    const tabs = { usual: await open(), large: await open() };
    const contestants = Object.entries(ACTIONS).flatMap(([what, act]) =>
      (["usual", "large"] as const).map((size) => [
        `${size} ${what}`,
        () => elapsed(() => act(tabs[size], sites[size])),
      ]),
    );
    const times = await takeTurns<string>(3, Object.fromEntries(contestants));
    return Object.keys(ACTIONS).map((what) => ({
      what: `Chromium: ${what}`,
      usual: times[`usual ${what}`] ?? Number.NaN,
      large: times[`large ${what}`] ?? Number.NaN,
    }));
  });
}

async function measure(sites: Sites, storage: Storage): Promise<Target[]> {
  const timings = [...(await timeApi(sites)), ...(await timeScreen(sites))];
  printTable(
    [`On ${storage}, in ms`, rounded(USUAL_RUNS), rounded(LARGE)],
    timings.map(({ what, usual, large }) => [what, rounded(usual), rounded(large)]),
  );
  const worst = (prefix: string, what: string, atMost: number): Target[] =>
    timings
      .filter((timing) => timing.what.startsWith(prefix))
      .map(({ usual, large }) => growth(`${what}, on ${storage}`, usual, large, atMost))
      .toSorted((a, b) => b.measured - a.measured)
      .slice(0, 1);
  return [
    ...worst("List: no filter", "The first page", 2),
    ...worst("List", "The list that slows most", 10),
    ...worst("Rejections", "The rejection count that slows most", 10),
    ...worst("Chromium", "The action in Chromium that slows most", 2),
  ];
}

export const runs: Suite = {
  name: "runs",
  title: "The Runs screen at 100,000 runs against 1,000",
  needs: "build",
  async run() {
    const targets: Target[] = [];
    for (const storage of STORAGES) {
      await withServer({ storage }, (small) =>
        withServer({ storage }, async (big) => {
          const usual = { server: small, ...(await fillHistory(small, USUAL_RUNS)) };
          const large = { server: big, ...(await fillHistory(big, LARGE)) };
          const { runs } = await big.api<RunPage>("/runs?before=run_000050");
          if (runs.length === 0) throw new Error("The server does not see the history that it was given");
          // PostgreSQL does this by itself within a minute of such a load. SQLite never does.
          if (storage === "PostgreSQL")
            for (const { db } of [small, big])
              await sql`vacuum analyze runs, run_terms, run_words, batch_cells`.execute(db);
          targets.push(...(await measure({ usual, large }, storage)));
        }),
      );
    }
    return judgeTargets(targets);
  },
};
