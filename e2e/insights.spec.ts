import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { startProvider } from "../lib/models/testing/provider-server.ts";
import { sampleLog } from "../lib/samples/log.ts";
import { replaceCode } from "./support/code-editor.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const LOG = sampleLog(Date.UTC(2026, 0, 29));
const LINES = LOG.trimEnd().split("\n");
/** Counted in the text, so that no figure here comes from the code under test. */
const countOf = (text) => LOG.split(text).length - 1;
const CALLS = countOf('"tool_call_id"');
const WRONG_BIKES = countOf("Unknown bike_type");

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

const region = (page, name) => page.getByRole("region", { name, exact: true });
const button = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const workspaceIn = (page) => new URL(page.url()).searchParams.get("w");

test("a dropped log leads from its top problem to a change that the proxy enforces", async ({
  page,
  request,
}) => {
  await page.goto("/insights?w=support-desk");
  await expect(button(page, "Open the sample log")).toBeVisible();
  await drop(page, "rentals.jsonl.gz", gzipSync(LOG));
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("is a sample");
  await button(dialog, "Create and import").click();
  await expect(region(page, "Import")).toContainText(
    `Read ${CALLS} calls in ${LINES.length} conversations, all new. Added 6 tools`,
  );
  await expect(button(page, "Workspace: rentals")).toBeVisible();
  await expect(region(page, "Which model")).toContainText("made-up/wren-2b fails most");

  const top = region(page, "Problems").getByRole("listitem").first();
  await expect(top).toContainText("book_bike › bike_type");
  await expect(top).toContainText("blocks none that worked");
  await expectAccessible(page);

  await button(top, `${WRONG_BIKES} calls`).click();
  await button(dialog, "Timeline").first().click();
  const selected = page.getByRole("list", { name: "Timeline" }).locator("[aria-current]");
  await expect(selected).toContainText("Unknown bike_type");
  await expect(selected).toBeFocused();
  await page.goBack();
  await expect(dialog.getByRole("listitem").first()).toContainText("Still missed");
  await page.goBack();
  await expect(dialog).toBeHidden();

  await button(top, "Try as a draft").click();
  const replay = region(page, "Replay");
  await expect(replay).toContainText(`rejects ${WRONG_BIKES} more calls, and none that had worked`);
  await page.reload();
  await button(replay, /^Caught only under the draft/).click();
  await expect(dialog.getByRole("listitem").first()).toContainText(/SavedAccepted.*Draft.*bike_type/);
  await button(dialog, "Close").click();
  await button(replay, "Apply").click();
  await button(page, "See the overview").click();
  await expect(top).toContainText(`${WRONG_BIKES} caught`);

  const book = (bike_type) => ({
    calls: [{ name: "book_bike", arguments: { station: "Harbour", bike_type } }],
  });
  const upstream = await startProvider("openai-compatible", [book("e-bike"), book("electric")]);
  const base = `/api/workspaces/${workspaceIn(page)}`;
  await request.patch(`${base}/proxy`, { data: { upstream: upstream.model, mode: "enforce" } });
  const messages = [{ role: "user", content: "I need an e-bike at Harbour." }];
  const data = { model: "test-model", messages, tools: JSON.parse(LINES[0]).tools };
  const reply = await request.post(`${base}/v1/chat/completions`, { data });
  await upstream.close();
  expect((await reply.json()).choices[0].message.tool_calls[0].function.arguments).toContain("electric");
  await page.goto(`/runs/${reply.headers()["x-toolgate-run"]}`);
  await expect(page.getByRole("listitem", { name: "Rejected: book_bike" })).toContainText("e-bike");
});

test("a draft's cost stands next to Apply, and a result never outlives what it was for", async ({
  page,
  request,
  newWorkspace,
}) => {
  const id = await newWorkspace({ tools: [] });
  await request.post(`/api/workspaces/${id}/logs?tools=add`, { data: Buffer.from(LOG) });
  await page.goto(`/insights?w=${id}&view=what-if`);
  const dialog = page.getByRole("dialog");
  const replay = region(page, "Replay");

  await button(page, "New rule").click();
  await button(dialog, "Cover check_stock").click();
  await replaceCode(dialog.getByRole("textbox", { name: "Condition" }), "true");
  await button(dialog, "Put in the draft").click();
  await expect(button(page, /^Apply/)).toBeHidden();
  await button(replay, `Replay ${CALLS} calls`).click();
  const [failed, worked] = [countOf("HTTP 503"), countOf('{\\"free\\"')];
  await expect(button(replay, "Apply anyway")).toHaveAccessibleDescription(
    new RegExp(`rejects ${failed + worked} more calls, of which ${worked} had worked`),
  );
  await expectAccessible(page);

  await button(page, "Edit the tool").click();
  await dialog.getByRole("switch", { name: "station" }).check();
  await button(dialog, "Put in the draft").click();
  await expect(region(page, "Draft")).toContainText("references.station: true");
  await expect(replay).toContainText("has changed since the last replay");
  await button(page, "Take back the change to book_bike").click();
  await expect(button(replay, "Apply anyway")).toBeVisible();

  const edits = [{ type: "patch-policy", patch: { unknownArguments: "reject" } }];
  await request.patch(`/api/workspaces/${id}`, { data: { edits } });
  await expect(button(page, /^Apply/)).toBeHidden();

  // The server has long finished, so the page is told that it has not.
  let status = "running";
  const running = async (route) => {
    if (route.request().url().endsWith("/cancel")) status = "cancelled";
    const response = await route.fetch();
    await route.fulfill({ response, json: { ...(await response.json()), status } });
  };
  await page.route("**/api/replays/**", running);
  await button(replay, `Replay ${CALLS} calls`).click();
  await button(replay, "Cancel").click();
  await expect(replay).toContainText("The replay was cancelled");
  await page.unrouteAll({ behavior: "wait" });
  await button(page, "Discard").click();
  await expect(replay).toBeHidden();
  await button(page, "Bring the draft back").click();
  await expect(replay).toBeVisible();
  expect((await (await request.get(`/api/workspaces/${id}`)).json()).rules).toEqual([]);
});

test("a folder's bad line and bad file stop nothing else, and an upload can be cancelled", async ({
  page,
  newWorkspace,
  expectedErrors,
}, testInfo) => {
  const folder = testInfo.outputPath("logs");
  mkdirSync(`${folder}/older`, { recursive: true });
  writeFileSync(`${folder}/a.json`, "Not a log at all");
  writeFileSync(`${folder}/b.jsonl`, [LINES[0], '{"messages": [', LINES[1]].join("\n"));
  writeFileSync(`${folder}/older/c.jsonl.gz`, gzipSync(LINES.slice(2, 5).join("\n")));
  writeFileSync(`${folder}/notes.txt`, "Left out");
  writeFileSync(`${folder}/live.jsonl`, LINES[5]);
  expectedErrors.push(/ERR_UPLOAD_FILE_CHANGED/);
  await page.goto(`/insights?w=${await newWorkspace({ tools: [] })}&view=logs`);
  const [dialog, panel] = [page.getByRole("dialog"), region(page, "Import")];
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose a folder").click();
  await (await chooser).setFiles(folder);
  await expect(dialog).toContainText("Left out 1 file");
  utimesSync(`${folder}/live.jsonl`, 1e9, 1e9);
  await button(dialog, "Import").click();
  await expect(panel).toContainText(
    /in 5 conversations, all new.*Skipped 1 line\. 2 files could not be imported/,
  );
  await expect(panel.getByRole("listitem").filter({ hasText: "logs/b.jsonl" })).toContainText("Line 2:");

  await expect(region(page, "Imported logs").getByRole("listitem")).toHaveText([
    /logs\/a.json and 2 more files.*5 conversations/,
  ]);

  await page.route("**/logs?*", () => {}, { times: 1 });
  await drop(page, "all.jsonl", LINES.slice(2, 5).join("\n"));
  await button(dialog, "Import").click();
  await expect(panel.getByRole("progressbar")).toBeVisible();
  const aborted = page.waitForEvent("requestfailed", (request) => request.url().includes("/logs?"));
  await button(panel, "Cancel").click();
  await aborted;
  await expect(panel).toContainText("Cancelled 1 file");
  await expectAccessible(page);
  await button(panel, "Send 1 file again").click();
  await expect(panel).toContainText("in 3 conversations, none new");

  await button(page, "Delete logs/a.json and 2 more files").click();
  await button(dialog, "Delete").click();
  await expect(region(page, "Imported logs").getByRole("listitem")).toHaveCount(0);
});

test("the sample is labelled and kept apart, and its calls can be filtered, marked and tuned on", async ({
  page,
  newWorkspace,
}) => {
  const own = await newWorkspace({ tools: [] });
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`/insights?w=${own}`);
  await button(page, "Open the sample log").click();
  await expect(button(page, `${CALLS} calls`)).toBeVisible();
  await expect(page.getByText("This log is made up")).toBeVisible();
  expect(workspaceIn(page)).not.toBe(own);
  await expect(page.getByRole("link", { name: "Learn" })).toBeInViewport({ ratio: 1 });

  await button(region(page, "Which model"), "made-up/heron-70b").click();
  await expect(region(page, "Which model")).toContainText("the only model");
  await page.goBack();
  await expect(region(page, "Which model")).toContainText("made-up/wren-2b fails most");

  const [dialog, gates] = [page.getByRole("dialog"), region(page, "What the gates stop")];
  await button(gates, /^Blocked:/).click();
  await expect(dialog.getByText("Made up", { exact: true })).toBeVisible();
  await expect(dialog.getByRole("listitem")).toHaveCount(countOf("customer@example.com"));
  await button(dialog, "Harm prevented").first().click();
  await expect(button(dialog, "Harm prevented").first()).toHaveAttribute("aria-pressed", "true");
  await expectAccessible(page);
  await button(dialog, "Close").click();
  await expect(button(gates, /^Harm prevented: 1$/)).toBeVisible();

  await drop(page, "mine.jsonl", LINES[0]);
  await expect(dialog).toContainText("your log gets one of its own");
  await expect(dialog.getByRole("radio")).toHaveCount(0);
  await button(dialog, "Cancel").click();

  await button(page, "Send them all to Tune").click();
  await page.getByRole("link", { name: "Label them in Tune" }).click();
  await expect(page.getByText("get_bookings").first()).toBeVisible();
});
