import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, expect as impatient, type Page } from "@playwright/test";
import playwrightConfig from "../../playwright.config.ts";
import { ROOT } from "../setup.mjs";
import { checkImportCommand } from "./check-commands.ts";
import { ENV, type Project } from "./project.ts";

const PATIENCE_MS = 180_000;
const expect = impatient.configure({ timeout: PATIENCE_MS });

/** Serves the app with the installed bin, and uses it. `sender` imports a log into it. */
export async function checkApp({ folder, bin }: Project, sender: Project): Promise<void> {
  const server = spawn(bin("toolgate"), ["serve", "--port", "0", "--json"], {
    cwd: folder,
    env: { ...ENV, TOOLGATE_SIMULATED_PACE_MS: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const stop = () => server.kill("SIGKILL");
  process.on("exit", stop);
  const { value: line } = await createInterface({ input: server.stdout })[Symbol.asyncIterator]().next();
  assert(line, "The server ended before it printed its address");
  const { url } = JSON.parse(line);

  const browser = await chromium.launch(playwrightConfig.use?.launchOptions);
  try {
    const page = await browser.newPage({
      baseURL: url,
      viewport: playwrightConfig.use?.viewport,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));

    const build = join(folder, "node_modules/toolgate/.next");
    await checkFiles(page, build);
    await checkPages(page, build, await checkRun(page));
    await checkImport(page);
    await checkPython(page);
    checkImportCommand(sender, url);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    if (stop()) await once(server, "exit");
  }
}

function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory()
      ? filesUnder(join(folder, entry.name)).map((path) => `${entry.name}/${path}`)
      : entry.name,
  );
}

/** The paths of the built pages and handlers whose source is under this folder of `app`. */
function routesOf(build: string, folder: string): string[] {
  const manifest = JSON.parse(readFileSync(join(build, "app-path-routes-manifest.json"), "utf8"));
  return Object.entries<string>(manifest).flatMap(([source, path]) =>
    source.startsWith(folder) ? path : [],
  );
}

/** Every static file, those that load only on demand too, and every route. */
async function checkFiles({ request }: Page, build: string): Promise<void> {
  const assets = [
    ...filesUnder(join(build, "static")).map((path) => `/_next/static/${path}`),
    ...filesUnder(join(ROOT, "public")).map((path) => `/${path}`),
  ];
  for (const path of ["/api/health", "/icon.svg", ...assets])
    await expect(await request.get(encodeURI(path))).toBeOK();

  // A route whose dependency is not installed fails as it loads, whatever the method.
  for (const route of routesOf(build, "/api/")) {
    const response = await request.get(route.replace(/\[+.+?\]+/g, "x"));
    assert(response.status() < 500, `GET ${route} gave ${response.status()}`);
  }
}

async function checkRun({ request }: Page): Promise<string> {
  const data = { workspaceId: "assistant", prompt: "Calculate 17 * 23" };
  const { id } = await (await request.post("/api/runs", { data })).json();
  const run = async () => (await request.get(`/api/runs/${id}`)).json();
  await expect.poll(async () => (await run()).status).not.toBe("running");
  const { status, events } = await run();
  assert.equal(status, "completed");
  assert.match(JSON.stringify(events.find(({ type }: { type: string }) => type === "tool-succeeded")), /391/);
  return id;
}

/** An upload is read on a worker thread, whose code is not in the app's bundle. */
async function checkImport({ request }: Page): Promise<void> {
  const preview = await (await request.post("/api/imports/preview", { data: "- name: ping" })).json();
  assert.deepEqual(preview.tools, [{ name: "ping" }]);
}

async function checkPages(page: Page, build: string, runId: string): Promise<void> {
  const paths = routesOf(build, "/(main)/").map((path) => path.replace("/runs/[id]", `/runs/${runId}`));
  assert(paths.includes("/catalog"), "The build lists no pages");
  for (const path of paths.filter((each) => !each.includes("["))) {
    assert.equal((await page.goto(path))?.status(), 200, path);
    await expect(page.getByRole("main")).toContainText(/\w/);
  }
}

async function checkPython(page: Page): Promise<void> {
  await page.goto("/?w=python-tools");
  await page.getByRole("button", { name: "An invented import" }).click();
  const run = page.getByRole("article").last();
  await expect(run.locator("footer").getByText("Completed", { exact: true })).toBeVisible();
  await expect(run.getByRole("listitem", { name: "Ran: get_forecast", exact: true })).toBeVisible();
  await expect(run.getByRole("listitem", { name: "Result", exact: true })).toContainText('"city": "Oslo"');
}
