import type { TimedEvent } from "../../lib/events/schema.ts";
import { timelineOf } from "../../lib/events/timeline.ts";
import { appendEvents } from "../../lib/store/events.ts";
import { newId } from "../../lib/store/ids.ts";
import { insertRun } from "../../lib/store/runs.ts";
import { elapsed, growth, judgeTargets, type Suite, type Target, takeTurns } from "./report.ts";
import { type Tab, withBrowser } from "./support/browser.ts";
import { CONFIG, callOf, manyCalls, manyDeltas, nameAt, started } from "./support/recorded.ts";
import { createWorkspace, type Server, withServer } from "./support/server.ts";

const [USUAL, LARGE] = [100, 10_000];
const ROWS = '[aria-label="Timeline"] > li';

type Shape = {
  eventsOf(count: number): TimedEvent[];
  /** More events for the latest step, which put `mark` on the page. */
  more(step: number, mark: string): TimedEvent[];
};

const SHAPES: Record<string, Shape> = {
  Calls: {
    eventsOf: manyCalls,
    more: (step, mark) =>
      callOf(step, mark, nameAt(0)).map((event) =>
        event.type === "call-proposed" ? { ...event, arguments: JSON.stringify({ id: mark }) } : event,
      ),
  },
  Text: {
    eventsOf: manyDeltas,
    more: (step, mark) => [{ type: "text-delta", step, text: `${mark} `, at: Date.now() }],
  },
};

/** Stores a run that stays open, as if another server were working on it, and gives what can be done to it. */
async function watch(server: Server, { page, cost, shows }: Tab, shape: Shape, count: number) {
  const events = shape.eventsOf(count);
  const id = await insertRun(server.db, {
    workspaceId: await createWorkspace(server, { tools: CONFIG.tools }),
    conversationId: newId("conv"),
    previousId: null,
    rerunOf: null,
    config: CONFIG,
    start: started("Go through every record"),
    lease: { owner: "benchmark", until: Date.now() + 3_600_000 },
  });
  if (!id) throw new Error("The run was not stored");
  const append = (more: TimedEvent[]) => appendEvents(server.db, id, more, "open");
  const step = timelineOf(events).steps.length;
  await append([...events.slice(1), ...shape.more(step, "opened")]);

  return {
    open: () =>
      elapsed(async () => {
        await page.goto(`${server.url}/runs/${id}`);
        await shows(ROWS, "opened");
        await shows(".prose strong, [aria-label='Timeline'] [data-row] + button");
      }),
    append: (round: number) =>
      cost(async () => {
        await append(shape.more(step, `mark${round}`));
        await shows(ROWS, `mark${round}`);
      }),
    select: (round: number) =>
      cost(async () => {
        const row = `[id="${id}-${round % 2 ? "1" : "1.1"}"]`;
        await page.evaluate((selector) => document.querySelector<HTMLElement>(selector)?.click(), row);
        await shows(`${row}[aria-current]`);
      }),
  };
}

export const timeline: Suite = {
  name: "timeline",
  title: "A run's page at 10,000 events against 100, in Chromium",
  needs: "build",
  run: () =>
    withServer({}, (server) =>
      withBrowser(async (open) => {
        const [small, big] = [await open(), await open()];
        // A spinner would be drawn for as long as the benchmark waits.
        for (const { page } of [small, big]) await page.emulateMedia({ reducedMotion: "reduce" });
        const targets: Target[] = [];
        for (const [name, shape] of Object.entries(SHAPES)) {
          const [usual, large] = [
            await watch(server, small, shape, USUAL),
            await watch(server, big, shape, LARGE),
          ];
          for (const [action, what, rounds] of [
            ["open", "opening the page", 3],
            ["append", "a live append", 7],
            ["select", "selecting a row", 7],
          ] as const) {
            const times = await takeTurns(rounds, { usual: usual[action], large: large[action] });
            targets.push(growth(`${name}: ${what}`, times.usual, times.large, 3));
          }
        }
        return judgeTargets(targets);
      }),
    ),
};
