import { once } from "node:events";
import { Readable } from "node:stream";
import { onTestFinished } from "vitest";
import { exportOf, isRecord } from "../../../logs/spans/testing/spans.ts";
import { createGuardedServer } from "../../http-server.ts";
import { sharedServices } from "../../open-services.ts";
import { readSettings } from "../../settings.ts";
import { ok, respond } from "../../testing/app.ts";
import { newWorkspace } from "../../testing/runs.ts";

export const JSON_TYPE = { "content-type": "application/json" };

export const rowsOf = async (table) => (await sharedServices()).db.selectFrom(table).selectAll().execute();

/** A new workspace. `send` posts spans, or log records, as one export. */
export async function receiver(tools = []) {
  const id = await newWorkspace({ tools });
  const path = `/api/workspaces/${id}`;
  return {
    id,
    path,
    send: (items) =>
      ok("POST", `${path}/otlp/v1/${items.some(isRecord) ? "logs" : "traces"}`, exportOf(items), JSON_TYPE),
    async counts(headers) {
      const { conversations, calls, failed, rejected } = await ok(
        "GET",
        `${path}/insights`,
        undefined,
        headers,
      );
      return { conversations, calls, failed, rejected };
    },
  };
}

/** What the shop's errand comes to, done this many times. */
export const errands = (times) => ({
  conversations: times,
  calls: 5 * times,
  failed: 2 * times,
  rejected: 2 * times,
});

/** Serves the routes on loopback, behind the server's own access rules, and gives their origin. */
export async function listen() {
  const server = createGuardedServer(readSettings(), async (request, response) => {
    const reply = await respond(request.method, request.url, Readable.toWeb(request), request.headers);
    response
      .writeHead(reply.status, Object.fromEntries(reply.headers))
      .end(Buffer.from(await reply.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}
