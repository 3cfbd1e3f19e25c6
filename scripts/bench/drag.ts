import { judgeTargets, median, rounded, type Suite } from "./report.ts";
import { type Tab, withBrowser } from "./support/browser.ts";
import { catalogOf } from "./support/catalog.ts";
import { createWorkspace, withServer } from "./support/server.ts";

const LINE = '[role="slider"][aria-label="Threshold line"]';

const [SWEEPS, MOVES] = [9, 30];

/** Drags the line to and fro between 0.2 and 0.8, and gives the mean cost of a frame in each sweep. */
async function dragAcross({ page, cost, shows }: Tab): Promise<number[]> {
  await shows(LINE);
  const line = page.locator(LINE);
  const [grip, plot] = [await line.boundingBox(), await line.locator("..").boundingBox()];
  if (!grip || !plot) throw new Error("The threshold line is not on the screen");
  // Only the positions that were drawn count as frames, in case a move is ever skipped.
  const drawn = await line.evaluateHandle((element) => {
    const counter = { count: 0 };
    new MutationObserver(() => counter.count++).observe(element, { attributeFilter: ["aria-valuenow"] });
    return counter;
  });
  const countDrawn = () => drawn.evaluate(({ count }) => count);
  const moveTo = (threshold: number, steps: number) =>
    page.mouse.move(plot.x + plot.width * threshold, grip.y + 12, { steps });

  await page.mouse.move(grip.x + grip.width / 2, grip.y + 12);
  await page.mouse.down();
  await moveTo(0.2, MOVES);
  const frames: number[] = [];
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    const before = await countDrawn();
    const time = await cost(() => moveTo(sweep % 2 ? 0.2 : 0.8, MOVES));
    frames.push(time / ((await countDrawn()) - before));
  }
  return frames;
}

export const drag: Suite = {
  name: "drag",
  title: "Dragging Tune's threshold in Chromium, with 10,000 synthetic cases on 2,000 tools",
  needs: "build",
  run: () =>
    withServer({}, (server) =>
      withBrowser(async (open) => {
        const id = await createWorkspace(server, { tools: catalogOf(2000) });
        const tab = await open();
        await tab.page.goto(`${server.url}/tune?w=${id}&sets=synthetic&synthetic=10000`);
        const frames = await dragAcross(tab);
        return judgeTargets([
          {
            what: "A whole frame: script, style, layout and paint",
            from: `${rounded(Math.min(...frames))} to ${rounded(Math.max(...frames))} ms`,
            measured: median(frames),
            atMost: 16,
            unit: " ms",
          },
        ]);
      }),
    ),
};
