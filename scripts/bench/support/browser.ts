import { chromium, type Page } from "@playwright/test";
import { findChromium } from "../../chromium.mjs";

export type Tab = {
  page: Page;
  /** The CPU time, in milliseconds, that the page's main thread spends on some work and on drawing its result. */
  cost(work: () => Promise<unknown>): Promise<number>;
  /** Waits until an element matches, and holds this text. Playwright's own locators would add to the page's time. */
  shows(selector: string, text?: string): Promise<unknown>;
};

/** Lends a Chromium. Each tab that is opened has a cache and a process of its own. */
export async function withBrowser<Result>(
  use: (open: () => Promise<Tab>) => Promise<Result>,
): Promise<Result> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    return await use(async () =>
      instrument(await browser.newPage({ viewport: { width: 1440, height: 900 } })),
    );
  } finally {
    await browser.close();
  }
}

async function instrument(page: Page): Promise<Tab> {
  page.setDefaultTimeout(120_000);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  async function threadTime(): Promise<number> {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
  }
  return {
    page,
    async cost(work) {
      const before = await threadTime();
      await work();
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
      return (await threadTime()) - before;
    },
    shows: (selector, text = "") =>
      page.evaluate(
        (wanted) =>
          new Promise<void>((resolve, reject) => {
            const look = (): void => {
              const found = document.querySelectorAll(wanted.selector);
              if (!found[found.length - 1]?.textContent?.includes(wanted.text)) return;
              observer.disconnect();
              resolve();
            };
            const observer = new MutationObserver(look);
            observer.observe(document, {
              subtree: true,
              childList: true,
              attributes: true,
              characterData: true,
            });
            setTimeout(() => reject(new Error(`The page never showed ${JSON.stringify(wanted)}`)), 120_000);
            look();
          }),
        { selector, text },
      ),
  };
}
