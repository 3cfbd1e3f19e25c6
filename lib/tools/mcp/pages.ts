import * as z from "zod";
import { findExcess } from "../../base/json/measure.ts";
import { LIMITS } from "../../base/limits.ts";
import { type McpResult, mcpFailure } from "./target.ts";

export const pageSchema = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

type FetchPage = (params: { cursor?: string }) => Promise<z.infer<typeof pageSchema>>;

/** Deep enough that one tool past the usual limit is skipped alone, and shallow enough to walk safely. */
const MOST_DEPTH = LIMITS.nesting * 8;

/** Walks `tools/list` to its end. The client's own walk stops at 64 pages, and passes over a loop in silence. */
export async function listAll(fetchPage: FetchPage): Promise<McpResult<unknown[]>> {
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  let size = 0;
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor === undefined ? {} : { cursor });
    if (findExcess(page.tools, Number.POSITIVE_INFINITY, MOST_DEPTH)) {
      return mcpFailure("its list of tools is nested too deeply, or holds a number too large to store");
    }
    size += JSON.stringify(page).length;
    if (size > LIMITS.requestBytes) return mcpFailure("its list of tools is larger than 20 MB");
    if (tools.length + page.tools.length > LIMITS.tools) return mcpFailure("it lists more than 20,000 tools");
    tools.push(...page.tools);
    // An empty string is a cursor like any other.
    cursor = page.nextCursor ?? undefined;
    if (cursor === undefined) break;
    if (cursors.has(cursor)) return mcpFailure("its list of tools never ends: it gave the same cursor twice");
    cursors.add(cursor);
  } while (cursors.size <= LIMITS.tools);
  return cursor === undefined ? { ok: true, value: tools } : mcpFailure("its list of tools never ends");
}
