import { LESSONS } from "../lib/samples/lessons/index.ts";
import { ANSWERS } from "../lib/samples/lessons/testing/answers.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

async function setKnob(page, { label, control, choices }, value) {
  if (control === "choice") return page.getByRole("radio", { name: choices[value], exact: true }).check();
  const field = page.getByRole(control === "number" ? "spinbutton" : "textbox", { name: label });
  await field.fill(value);
  await field.blur();
}

for (const lesson of LESSONS) {
  test(`the lesson "${lesson.title}" fails its check, and passes once fixed`, async ({ page, request }) => {
    test.slow(lesson.checks[0].mode === "code", "Python has to start");
    const { prediction, fix } = ANSWERS[lesson.id];
    const sample = async () => (await request.get("/api/workspaces/coding-agent")).text();
    const before = await sample();
    const start = async (name) => {
      await page.getByRole("button", { name }).click();
      if (lesson.checks[0].mode === "mission") await page.getByRole("button", { name: /^Approve/ }).click();
    };
    const look = () => lesson === LESSONS[0] && expectAccessible(page);

    await page.goto("/learn");
    await page.getByRole("link", { name: lesson.title }).click();
    await page.getByRole("radio").nth(prediction).check();
    await look();
    await start("Run it and see");

    const replay = page.getByRole("region", { name: "Replay" });
    await expect(replay).toContainText("1 of", { timeout: 60_000 });
    await page.keyboard.press("End");
    await expect(replay).toContainText("You predicted it");
    await look();
    await page.getByRole("button", { name: "Now fix it" }).click();

    await start(/^Run the check/);
    const checks = page.getByRole("list", { name: "Checks" });
    await expect(checks.getByText("Fails", { exact: true }).first()).toBeVisible({ timeout: 60_000 });
    await expect(page.getByText("Lesson complete")).toBeHidden();

    for (const knob of lesson.knobs) if (knob.id in fix) await setKnob(page, knob, fix[knob.id]);
    await start(/^Run the check/);
    await expect(page.getByRole("region", { name: "Lesson complete" })).toBeVisible({ timeout: 60_000 });
    await look();

    await page.goto("/learn");
    await expect(page.getByRole("link", { name: lesson.title })).toContainText("Done");
    expect(await sample()).toBe(before);
  });
}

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
