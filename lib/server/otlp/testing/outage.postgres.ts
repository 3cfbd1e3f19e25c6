import { expect, test, vi } from "vitest";
import { errand, exportOf, loop } from "../../../logs/spans/testing/spans.ts";
import { relayTo } from "../../../store/testing/relay.ts";
import { respond, restart, useApp } from "../../testing/app.ts";
import { errands, JSON_TYPE, receiver } from "./receiver.ts";

useApp();

test("an export gets 503 while the database is away, and counts when it is sent again", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const relay = await relayTo(process.env.DATABASE_URL);
  await restart({ DATABASE_URL: relay.url });
  const { path, send, counts } = await receiver();
  const [first, ...others] = loop(errand());
  await send([first]);

  relay.cut();
  const refusal = await respond("POST", `${path}/otlp/v1/traces`, exportOf(others), JSON_TYPE);
  expect([refusal.status, await refusal.json()]).toMatchObject([503, { code: 14 }]);
  relay.mend();
  await send(others);
  expect(await counts()).toEqual(errands(1));
});
