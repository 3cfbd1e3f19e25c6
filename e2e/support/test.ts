import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Playground } from "./playground.ts";
import { startToolgate } from "./server.ts";

export { expect };

/** Every test runs against the production build, and fails on a console error or a request to another origin. */
export const test = base.extend({
  toolgate: [
    async ({ browserName: _ }, use) => {
      const server = await startToolgate();
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ toolgate }, use) => use(toolgate.url),

  /** Patterns of console errors that a test provokes on purpose, such as a refused request's. */
  expectedErrors: ({ browserName: _ }, use) => use([]),

  context: async ({ context, expectedErrors }, use) => {
    const errors = [];
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (error) => errors.push(String(error.error())));
    context.on("request", (request) => {
      if (!/^(?:http:\/\/127\.0\.0\.1:|blob:|data:)/.test(request.url()))
        errors.push(`Loaded ${request.url()}`);
    });
    await use(context);
    expect(errors.filter((error) => !expectedErrors.some((pattern) => pattern.test(error)))).toEqual([]);
  },

  /** Makes a workspace for this test alone, from a sample's id or from a definition, and gives its id. */
  newWorkspace: ({ request }, use) =>
    use(async (from) => {
      const response =
        typeof from === "string"
          ? await request.post(`/api/samples/${from}/copies`)
          : await request.post("/api/workspaces", { data: { name: "Test", ...from } });
      await expect(response).toBeOK();
      return (await response.json()).id;
    }),

  playground: ({ page }, use) => use(new Playground(page)),
});

/** Leaves the page first: `close` alone may return before the page has heard that it is going. */
export async function closeTab(page) {
  await page.goto("about:blank");
  await page.close();
}

/** No serious or critical axe finding, in either theme. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)),
    ).toEqual([]);
  }
}

/** Keeps the page's saves to an address from reaching the server, until the returned function is called. */
export async function holdSaves(page, url) {
  let release: (value?: unknown) => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(url, async (route) => {
    if (route.request().method() === "PATCH") await released;
    await route.continue();
  });
  return () => release();
}
