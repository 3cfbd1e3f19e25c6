import { readFileSync } from "node:fs";
import { labelOf, settingOf } from "../lib/lessons/settings.ts";
import { SHIPPED_LESSONS } from "../lib/samples/lessons/index.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const press = (page, name) => page.getByRole("button", { name }).click();

async function setKnob(page, knob) {
  const { control } = settingOf(knob);
  const name = labelOf(knob);
  if (control.choices)
    return page
      .getByRole("group", { name })
      .getByRole("radio", { name: control.choices[knob.solution], exact: true })
      .check();
  const field = page.getByRole(control.max ? "spinbutton" : "textbox", { name });
  await field.fill(knob.solution);
  await field.blur();
}

/** Plays a lesson from the list to its end. Its check must fail before the fix. */
async function complete(page, { title, answer, knobs, checks }, look = () => {}) {
  const start = async (name) => {
    await press(page, name);
    if (checks[0].mode === "mission") await press(page, /^Approve/);
  };
  await page.goto("/learn");
  await page.getByRole("link", { name: title }).click();
  await page.getByRole("radio").nth(answer).check();
  await look();
  await start(/Run it and see|See what happened/);

  const replay = page.getByRole("region", { name: "Replay" });
  await expect(replay).toContainText("1 of", { timeout: 60_000 });
  await page.keyboard.press("End");
  await expect(replay).toContainText("You predicted it");
  await look();
  await press(page, "Now fix it");

  await start(/^Run the check/);
  await expect(page.getByText(/^Not yet/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText("Lesson complete")).toBeHidden();

  for (const knob of knobs) if (knob.solution !== knob.start) await setKnob(page, knob);
  await start(/^Run the check/);
  await expect(page.getByRole("region", { name: "Lesson complete" })).toBeVisible({ timeout: 60_000 });
  await look();

  await page.getByRole("link", { name: "Lessons", exact: true }).click();
  await expect(page.getByRole("link", { name: title })).toContainText("Done");
}

for (const lesson of SHIPPED_LESSONS) {
  test(`the lesson "${lesson.title}" fails its check, and passes once fixed`, async ({ page, request }) => {
    test.slow(lesson.checks[0].mode === "code", "Python has to start");
    const sample = async () => (await request.get("/api/workspaces/coding-agent")).text();
    const before = await sample();
    await complete(page, lesson, () => lesson === SHIPPED_LESSONS[0] && expectAccessible(page));
    expect(await sample()).toBe(before);
  });
}

test("a run becomes a lesson, which is shared, completed, edited and deleted", async ({
  page,
  request,
  newWorkspace,
  expectedErrors,
}, info) => {
  const workspaceId = await newWorkspace({ tools: [{ name: "refund" }] });
  const messages = [
    { role: "user", content: "Refund 20 and 900" },
    {
      role: "assistant",
      tool_calls: [20, 900].map((amount) => ({
        id: `${amount}`,
        function: { name: "refund", arguments: `{"amount":${amount}}` },
      })),
    },
  ];
  const { runs } = await (
    await request.post(`/api/run-imports?workspaceId=${workspaceId}`, { data: messages })
  ).json();
  const workspace = async () => (await request.get(`/api/workspaces/${workspaceId}`)).text();
  const before = await workspace();
  const title = `<b>Refunds</b> in ${workspaceId}`;
  const fill = (name, text) => page.getByRole("textbox", { name }).fill(text);

  await page.goto(`/runs/${runs[0].id}`);
  await page.getByRole("link", { name: "Make a lesson" }).click();
  await fill("Title", title);
  await fill("Question", "Is 900 refunded?");
  await fill("Answer 1", "No");
  await fill("Answer 2", "Yes");
  await page.getByRole("radio", { name: "Answer 2 is right" }).check();
  await press(page, "2 Watch");
  await fill("Your note", "Two amounts are asked for.");
  await press(page, "Discard");
  await press(page, "Restore");
  await page.reload();

  await press(page, "3 Fix");
  await page.getByLabel("The verdict that call 1 must get").selectOption("accepted");
  await expect(page.getByText("The check already passes")).toBeVisible();
  await page.getByLabel("The verdict that call 2 must get").selectOption("rejected");
  await page.getByLabel("Add a setting").selectOption("Refuse when");
  await fill("Your solution", "args.amount > 5");
  await expect(page.getByText(/cannot be passed.*Call 1/)).toBeVisible();
  await fill("Your solution", "args.amount > 500");
  await expect(page.getByText("passes with your solution")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Save");

  await press(page, "Share");
  await expect(page.getByRole("textbox", { name: "Link" })).toHaveValue(page.url().split("?")[0]);
  const saving = page.waitForEvent("download");
  await press(page, "Download the file");
  const file = info.outputPath("refunds.lesson.json");
  await (await saving).saveAs(file);
  await page.keyboard.press("Escape");
  await press(page, "Edit or delete");
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await press(page, "Delete the lesson");
  await expect(page.getByRole("heading", { name: "Your team's lessons" })).toBeVisible();
  await expect(page.getByRole("link", { name: title })).toHaveCount(0);

  const text = readFileSync(file, "utf8");
  const picker = page.locator("input[type=file]");
  expectedErrors.push(/400/);
  await picker.setInputFiles({
    name: "cut.json",
    mimeType: "application/json",
    buffer: Buffer.from(text.slice(0, 900)),
  });
  await expect(page.getByText(/^cut\.json: Line \d+/)).toBeVisible();
  await picker.setInputFiles(file);
  await expect(page.getByRole("link", { name: title })).toBeVisible();
  await complete(page, JSON.parse(text));
  expect(await workspace()).toBe(before);

  await page.getByRole("link", { name: title }).click();
  await press(page, "Edit or delete");
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await fill("Title", "Large refunds");
  await press(page, "Save");
  await expect(page.getByRole("heading", { name: "Large refunds" })).toBeVisible();
  await press(page, "2 Watch");
  await page.keyboard.press("Home");
  await expect(page.getByText("Two amounts are asked for.")).toBeVisible();
});

test("a stored run is replayed with the keys, and played", async ({ page, request }) => {
  const data = {
    workspaceId: "coding-agent",
    prompt: "git status",
    fault: { kind: "typo", name: "git_staus" },
  };
  const { id } = await (await request.post("/api/runs", { data })).json();
  await page.goto(`/runs/${id}/replay`);
  const replay = page.getByRole("region", { name: "Replay" });
  const arrows = replay.getByRole("list", { name: "Sequence diagram" }).getByRole("button");
  await expect(replay).toContainText("1 of 9");

  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowRight");
  await expect(arrows).toHaveCount(4);
  await expect(arrows.last()).toHaveAccessibleName("validator to model: name gate: no");
  await page.reload();
  await expect(replay).toContainText("Did you mean one of these?");
  await expect(replay).toContainText("Simulated model");
  await expectAccessible(page);

  await replay.getByRole("button", { name: "Play" }).click();
  await expect(arrows).toHaveCount(5);
  await replay.getByRole("button", { name: "Pause" }).click();
  await page.keyboard.press("Home");
  await expect(arrows).toHaveCount(1);
});
