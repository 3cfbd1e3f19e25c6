import { CallRules } from "./support/call-rules.ts";
import { replaceCode } from "./support/code-editor.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const tools = [
  {
    name: "issue_refund",
    description: "Refund an amount to the customer",
    parameters: {
      type: "object",
      properties: {
        amount: { type: "number", description: "The amount to refund" },
        currency: { type: "string", enum: ["EUR", "USD"] },
      },
      required: ["amount"],
    },
  },
  { name: "read_secret", description: "Read the vault" },
];
const limit = {
  name: "Big refund",
  tools: ["issue_refund"],
  when: "valuesOf(args.amount).exists(n, n > 500)",
  action: "ask",
};

test("a rule built in the form lets a refund of 5 run and holds one of 900 for approval", async ({
  page,
  playground,
  newWorkspace,
}) => {
  const rules = new CallRules(page);
  const id = await newWorkspace({ tools });
  await rules.open(id);
  await expect(page.getByRole("heading", { name: "No call rules yet" })).toBeVisible();
  await rules.addLimit("issue_refund", "amount", 500);
  await expect(rules.rule("issue_refund-amount-limit")).toContainText("'amount' is above 500");

  await playground.open(id);
  await playground.send("Refund an amount of 5");
  await expect(playground.row("Ran: issue_refund")).toContainText("5");
  await playground.expectStatus("Completed");

  await playground.send("Refund an amount of 900");
  await playground.expectStatus("Waiting for you");
  await expect(playground.row("Ran: issue_refund")).toBeHidden();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await expect(playground.row("Approved and ran: issue_refund")).toContainText("900");
});

test("the tester follows the draft, and a saved example goes red when an edit breaks it", async ({
  page,
  newWorkspace,
}) => {
  const rules = new CallRules(page);
  await rules.open(await newWorkspace({ tools, rules: [limit] }), "&rule=Big+refund");
  await rules.try({ amount: "900" });
  await expect(rules.result).toContainText("Waits for approval");
  await expect(rules.result.getByRole("region", { name: "Big refund" })).toContainText("args.amount900");
  await expect(rules.result).toContainText("the rule 'Big refund' needs a person's approval");
  await rules.tester.getByRole("button", { name: "Save as an example" }).click();
  await expect(rules.tester).toContainText("1 passing");

  await rules.field("Limit").fill("1000");
  await expect(rules.condition).toHaveText("valuesOf(args.amount).exists(n, n > 1000)");
  await expect(rules.result).toContainText("No rule matches");
  await expect(rules.tester).toContainText("1 of 1 failing");
  await expect(rules.editor).toContainText("1 saved example will fail");
  await expectAccessible(page);

  await page.reload();
  await rules.field("Name").fill("Refund limit");
  await expect(rules.field("Limit")).toHaveValue("1000");
  await rules.field("Limit").fill("800");
  await rules.save();
  await expect(rules.tester).toContainText("Waits for approval, by Refund limit");
  await expect(rules.tester).toContainText("1 passing");

  await page.getByRole("button", { name: "Delete Refund limit" }).click();
  await expect(rules.tester).toContainText("1 of 1 failing");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(rules.tester).toContainText("1 passing");
});

test("a condition is completed from the schema, and a bad one is refused with its place", async ({
  page,
  newWorkspace,
}) => {
  const rules = new CallRules(page);
  await rules.open(await newWorkspace({ tools, rules: [limit] }), "&rule=Big+refund");
  await rules.condition.press("ControlOrMeta+a");
  await rules.condition.pressSequentially("args.cu");
  await page
    .getByRole("listbox")
    .getByRole("option", { name: /^currency/ })
    .click();
  await expect(rules.condition).toHaveText("args.currency");

  await replaceCode(rules.condition, "args.amount > > 5");
  await rules.editor.getByRole("button", { name: "Save rule" }).click();
  await expect(rules.editor).toContainText("(line 1, column 15)");
  await expect(rules.editor.locator(".cm-lintRange-error")).toHaveText(">");

  await replaceCode(rules.condition, "args.amont > 5");
  await expect(rules.editor).toContainText("Did you mean 'amount'?");
  await expect(rules.result).toContainText("Fails closed");
});

test("two tabs that edit one rule keep both changes", async ({ page, context, newWorkspace }) => {
  const id = await newWorkspace({ tools, rules: [limit] });
  const [first, second] = [new CallRules(page), new CallRules(await context.newPage())];
  for (const tab of [first, second]) await tab.open(id, "&rule=Big+refund");
  await first.field("Limit").fill("700");
  await second.editor.getByRole("radio", { name: "Abort" }).check();
  await second.save();
  await first.save();
  await expect(second.rule("Big refund")).toContainText("above 700");
  await expect(second.rule("Big refund")).toContainText("Abort");
});

test("the intents' old address opens the same thing", async ({ page }) => {
  await page.goto("/intents?w=assistant&view=matrix&q=web");
  await expect(page).toHaveURL("/rules?w=assistant&tab=matrix&q=web&view=intents");
  await expect(page.getByLabel("Filter tools")).toHaveValue("web");
  await page.goto("/intents?w=assistant&rule=learning");
  await expect(page.getByRole("form", { name: "Edit learning" })).toBeVisible();
});
