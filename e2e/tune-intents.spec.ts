import { startEmbeddingsServer, topicVector } from "../lib/models/testing/embeddings-server.ts";
import { createValidator } from "../lib/validator/index.ts";
import { DEFAULT_EXAMPLE_THRESHOLDS } from "../lib/validator/policy.ts";
import { Cases } from "./support/cases.ts";
import { dragTo, lineOf } from "./support/lab.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const topics = [
  ["money", "refund", "reimburse", "repay"],
  ["parcel", "track", "package", "delivery"],
];
const intents = [
  { name: "refund", examples: ["I want my money back", "refund this order", "refund the shoes"] },
  { name: "tracking", examples: ["where is the parcel", "track this order", "has the parcel left yet"] },
  { name: "human", patterns: ["\\bagent\\b"] },
].map((rule) => ({ ...rule, allowedTools: [] }));
const intentTests = [
  ["kindly reimburse us", "refund"],
  ["repay what you took for a broken delivery, repay it", "refund"],
  ["any news of our package", "tracking"],
  ["money says no package or delivery comes", "tracking"],
  ["an agent, now", "human"],
  ["sing a song", null],
].map(([message, intent]) => ({ message, intent }));

/** Each saved message's outcome, straight from the library: nothing of the lab is used. */
async function outcomesUnder(policy) {
  const embed = async (texts) => texts.map((text) => topicVector(text, topics));
  const validator = createValidator({ tools: [], intents, policy }, { embed });
  await validator.prepare(intentTests.map(({ message }) => message));
  return intentTests.map(({ message, intent }) => {
    const got = validator.classify(message).intent;
    if (got === null) return intent === null ? "none" : "missed";
    return got === intent ? "right" : "wrong";
  });
}

const countsIn = (page) => page.getByRole("region", { name: "Outcomes", exact: true }).locator("data");

async function expectOutcomes(page, policy) {
  const outcomes = await outcomesUnder(policy);
  const counts = ["right", "wrong", "missed", "none"].map((sort) => outcomes.filter((each) => each === sort));
  await expect(countsIn(page)).toHaveText(counts.map(({ length }) => String(length)));
  return outcomes;
}

test("under meaning, dragging the line flips messages without scoring again, and Apply saves it", async ({
  page,
  request,
  newWorkspace,
  expectedErrors,
}) => {
  const embedder = await startEmbeddingsServer({ topics });
  const id = await newWorkspace({ tools: [], intents });
  const path = `/api/workspaces/${id}`;
  const { baseUrl, model } = embedder;
  await expect(
    await request.patch(path, { data: { edits: [{ type: "set-intent-tests", tests: intentTests }] } }),
  ).toBeOK();
  await expect(await request.patch(`${path}/embedder`, { data: { endpoint: { baseUrl, model } } })).toBeOK();
  await page.goto(`/tune?w=${id}&subject=intents&sets=own`);
  await expectOutcomes(page, {});

  expectedErrors.push(/503/);
  embedder.failWith = 400;
  await page.getByRole("radio", { name: "Meaning" }).click();
  const meaning = page.getByRole("region", { name: "Meaning" });
  await expect(meaning).toContainText("gave no vectors");
  await expect(countsIn(page)).toHaveCount(0);
  embedder.failWith = undefined;
  await meaning.getByRole("button", { name: "Try again" }).click();

  await expect(lineOf(page)).toHaveAttribute("aria-valuenow", String(DEFAULT_EXAMPLE_THRESHOLDS.meaning));
  const before = await expectOutcomes(page, { intentMatcher: "meaning" });
  expect(before[0]).toBe("right");
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(page.getByText("Applied. The next chat uses this policy.")).toBeVisible();

  const asked = [];
  page.on("request", (each) => each.url().endsWith("/embeddings") && asked.push(each));
  await dragTo(page, 0.98);
  const policy = { intentMatcher: "meaning", exampleThreshold: 0.98 };
  const after = await expectOutcomes(page, policy);
  const flipped = intentTests.filter((_, at) => before[at] !== after[at]).map(({ message }) => message);
  expect(flipped.length).toBeGreaterThan(1);
  await expect(page.getByRole("list", { name: "Flipped cases" }).getByRole("button")).toContainText(flipped);
  await page.mouse.up();
  await expect(page).toHaveURL(/exampleThreshold=0\.98/);
  expect(asked).toEqual([]);

  await page.getByRole("button", { name: "1 message", exact: true }).click();
  await page.getByRole("button", { name: /^an agent, now/ }).click();
  await expect(page.getByRole("complementary", { name: "Details" })).toContainText(
    "The line does not move it",
  );
  await expectAccessible(page);

  await page.getByRole("button", { name: "Apply" }).click();
  await expect.poll(async () => (await (await request.get(path)).json()).policy).toEqual(policy);
  await embedder.close();
});

test("messages are imported into the workspace, relabelled, and made examples", async ({
  page,
  newWorkspace,
}) => {
  const cases = new Cases(page, await newWorkspace({ tools: [], intents }));
  const savedIntents = async () => (await cases.saved()).intentTests.map(({ intent }) => intent);
  await page.goto(`/tune?w=${cases.workspaceId}&subject=intents`);
  await expect(
    page.getByText(/own examples, each judged with it left out.*No message here is out of scope/),
  ).toBeVisible();

  await page.getByRole("button", { name: "Add your own" }).click();
  await page.getByRole("button", { name: "Import" }).click();
  await page
    .getByLabel("Messages to import")
    .fill("text,label\nkindly reimburse us,Tracking\nsing a song,oos");
  await page.getByRole("button", { name: "Import 2 messages" }).click();
  await expect.poll(savedIntents).toEqual(["tracking", null]);
  await page.getByRole("radio", { name: "refund" }).click();
  await expect.poll(savedIntents).toEqual(["refund", null]);
  await cases.press("u");
  await expect.poll(savedIntents).toEqual(["tracking", null]);
  await page.getByRole("radio", { name: "refund" }).click();

  await page.getByRole("radio", { name: "Lab", exact: true }).click();
  await page.getByRole("checkbox", { name: /^Examples/ }).click();
  await page.getByRole("button", { name: "1 message of refund got (no intent)" }).click();
  await page.getByRole("button", { name: /^kindly reimburse us/ }).click();
  await page.getByRole("button", { name: "Make it an example of refund" }).click();
  await expect(page.getByText("1 saved message is not counted as yours")).toBeVisible();
  await expect(countsIn(page)).toHaveText(["0", "0", "0", "1"]);
  await expect.poll(async () => (await cases.saved()).intents[0].examples).toContain("kindly reimburse us");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(countsIn(page)).toHaveText(["0", "0", "1", "1"]);
});

test("the Rules screen warns of examples that overlap", async ({ page, newWorkspace }) => {
  const twin = { name: "returns", examples: ["Refund the shoes!"], allowedTools: [] };
  await page.goto(
    `/rules?w=${await newWorkspace({ tools: [], intents: [...intents, twin] })}&view=intents&tab=warnings`,
  );
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText(
    "“Refund the shoes!” is one of 'refund' too",
  );
});
