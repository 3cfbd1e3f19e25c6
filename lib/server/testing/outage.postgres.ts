import { expect, test, vi } from "vitest";
import { calling, DONE, scriptedProvider } from "../../run/testing/scripted.ts";
import { relayTo } from "../../store/testing/relay.ts";
import { sharedServices } from "../open-services.ts";
import { ok, outcome, respond, restart, settled, useApp } from "./app.ts";
import { approvalOf, eventsOf, run, start } from "./runs.ts";

useApp();

const read = (id) => ok("GET", `/api/runs/${id}`);
const until = (holds) => vi.waitUntil(holds, { timeout: 40_000, interval: 20 });

async function busyRun() {
  const { id } = await start({ model: (await scriptedProvider([calling("slow")])).model });
  await until(async () => eventsOf(await read(id), "tool-started").length > 0);
  return id;
}

test("while the database is away health says so, and afterwards all goes on", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const relay = await relayTo(process.env.DATABASE_URL);
  await restart({ DATABASE_URL: relay.url });
  const waiting = await run({ model: (await scriptedProvider([calling("deploy"), DONE])).model });
  const [busy, elsewhere] = [await busyRun(), await busyRun()];
  const { db, keeper, clock } = await sharedServices();
  await db
    .updateTable("runs")
    .set({ lease_owner: "other", lease_until: clock.now() + 30_000 })
    .where("id", "=", elsewhere)
    .execute();

  relay.cut();
  expect(await outcome("GET", "/api/health")).toBe("503 unavailable");
  expect((await (await respond("GET", "/api/health")).json()).recording).toMatchObject({ lost: 0 });
  await until(() => log.mock.calls.length > 0);
  // The outage has outlasted every lease.
  const later = clock.now() + 60_000;
  vi.spyOn(clock, "now").mockReturnValue(later);
  relay.mend();
  await until(() => log.mock.calls.length > 1);
  await keeper.beat();

  expect(log.mock.calls.flat()).toEqual([
    expect.stringContaining("does not answer"),
    expect.stringContaining("answers again"),
  ]);
  expect(await outcome("GET", "/api/health")).toBe("200");
  expect([await read(busy), await read(elsewhere)]).toMatchObject([
    { status: "running" },
    { status: "running" },
  ]);
  await ok("POST", approvalOf(waiting), { approve: true });
  expect((await settled(waiting.id)).status).toBe("completed");
});

test("a server whose clock is an hour fast leaves another's runs alone", async () => {
  const id = await busyRun();
  const { db } = await sharedServices();
  await db
    .updateTable("runs")
    .set({ lease_owner: "other", lease_until: Date.now() + 600_000 })
    .execute();
  await restart();
  const { now } = Date;
  vi.spyOn(Date, "now").mockImplementation(() => now() + 3_600_000);
  await (await sharedServices()).keeper.beat();
  expect((await read(id)).status).toBe("running");
});
