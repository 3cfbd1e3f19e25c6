import * as z from "zod";
import { explain, ModelFailure, notTheApi, redactor, timedOut } from "../dialects/failure.ts";
import type { ModelError, ModelServer } from "../events/model.ts";
import { checkKey, send } from "./http.ts";

type ModelList = { ok: true; models: string[] } | { ok: false; error: ModelError };

const TIMEOUT_MS = 15_000;
const MOST_PAGES = 10;

type Page = { ids: string[]; next?: string | null };
type Listing = {
  headers(key: string): Record<string, string>;
  query(cursor: string | undefined): Record<string, string>;
  page: z.ZodType<Page>;
};

const entries = z.array(z.object({ id: z.string() })).transform((list) => list.map(({ id }) => id));

const OPENAI: Listing = {
  headers: (key): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {}),
  query: () => ({}),
  // Ollama sends `null` when it has no models, and a few servers send the bare list.
  page: z
    .union([entries, z.object({ data: entries.nullable() }).transform(({ data }) => data ?? [])])
    .transform((ids) => ({ ids })),
};

const LISTINGS: Record<ModelServer["provider"], Listing> = {
  "openai-compatible": OPENAI,
  openai: OPENAI,
  anthropic: {
    headers: (key) => ({ "x-api-key": key, "anthropic-version": "2023-06-01" }),
    query: (cursor) => ({ limit: "1000", ...(cursor && { after_id: cursor }) }),
    page: z
      .object({ data: entries, has_more: z.boolean().optional(), last_id: z.string().nullish() })
      .transform((page) => ({ ids: page.data, next: page.has_more ? page.last_id : undefined })),
  },
  google: {
    headers: (key) => ({ "x-goog-api-key": key }),
    query: (cursor) => ({ pageSize: "1000", ...(cursor && { pageToken: cursor }) }),
    page: z
      .object({
        models: z.array(
          z.object({ name: z.string(), supportedGenerationMethods: z.string().array().optional() }),
        ),
        nextPageToken: z.string().optional(),
      })
      .transform((page) => ({
        ids: page.models
          .filter((model) => model.supportedGenerationMethods?.includes("generateContent") ?? true)
          .map((model) => model.name.replace(/^models\//, "")),
        next: page.nextPageToken,
      })),
  },
};

/** The models that a server offers, sorted. It doubles as the test of an address and a key. */
export async function listModels(
  server: ModelServer & { baseUrl: string },
  access: { apiKey?: string },
  signal: AbortSignal,
): Promise<ModelList> {
  signal.throwIfAborted();
  const listing = LISTINGS[server.provider];
  const key = access.apiKey?.trim() ?? "";
  const redact = redactor(key);
  const deadline = AbortSignal.timeout(TIMEOUT_MS);
  const init = { headers: listing.headers(key), signal: AbortSignal.any([signal, deadline]) };
  const url = new URL(`${server.baseUrl.replace(/\/$/, "")}/models`);
  const models = new Set<string>();
  try {
    checkKey(key);
    let cursor: string | undefined;
    for (let count = 0; count < MOST_PAGES; count++) {
      url.search = new URLSearchParams(listing.query(cursor)).toString();
      const page = readPage(listing, await (await send(url.href, init, { redact })).text());
      for (const id of page.ids) models.add(id);
      if (!page.next) break;
      cursor = page.next;
    }
    return { ok: true, models: [...models].sort() };
  } catch (thrown) {
    signal.throwIfAborted();
    const { error } = deadline.aborted ? timedOut(TIMEOUT_MS) : explain(thrown, redact);
    return { ok: false, error };
  }
}

function readPage(listing: Listing, text: string): Page {
  try {
    return listing.page.parse(JSON.parse(text));
  } catch {
    throw new ModelFailure(notTheApi("something other than a list of models"));
  }
}
