import type { Request } from "@playwright/test";
import { judgeTargets, type Suite } from "./report.ts";
import { withBrowser } from "./support/browser.ts";
import { withServer } from "./support/server.ts";

export const homePage: Suite = {
  name: "home-page",
  title: "The JavaScript that a first visit to the home page fetches",
  needs: "build",
  run: () =>
    withServer({}, ({ url }) =>
      withBrowser(async (open) => {
        const { page } = await open();
        const fetched: Request[] = [];
        page.context().on("requestfinished", (request) => fetched.push(request));
        await page.goto(url);
        await page.getByRole("textbox", { name: "Message" }).waitFor();
        // Prefetches start only once the page has nothing else to do.
        for (let seen = 0; seen < fetched.length; await page.waitForTimeout(2000)) seen = fetched.length;

        const scripts = fetched.filter((request) => /\.m?js$/.test(new URL(request.url()).pathname));
        const sizes = await Promise.all(scripts.map((request) => request.sizes()));
        const bytes = sizes.reduce((sum, { responseBodySize }) => sum + responseBodySize, 0);
        return judgeTargets([
          {
            what: "Compressed JavaScript until the page is idle, prefetches included",
            from: `${scripts.length} files`,
            measured: bytes / 1000,
            atMost: 300,
            unit: " kB",
          },
        ]);
      }),
    ),
};
