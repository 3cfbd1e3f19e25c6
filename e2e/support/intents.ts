import { expect } from "@playwright/test";

/** The Rules screen's intents, as a user works them. */
export class Intents {
  constructor(readonly page) {}

  get editor() {
    return this.page.getByRole("form", { name: /^(New rule|Edit )/ });
  }

  rule(name) {
    return this.page.getByRole("list", { name: "Rules" }).getByRole("listitem", { name, exact: true });
  }

  get tester() {
    return this.page.getByRole("complementary", { name: "Tester" });
  }

  get result() {
    return this.tester.getByRole("status", { name: "Result" });
  }

  /** A cell of the matrix. */
  cell(rule, tool) {
    return this.page.getByRole("checkbox", { name: `${rule} allows ${tool}`, exact: true });
  }

  async show(view) {
    await this.page.getByRole("radio", { name: view }).click();
  }

  async edit(name) {
    await this.rule(name)
      .getByRole("button", { name: `Edit ${name}` })
      .click();
    await expect(this.editor).toBeVisible();
  }

  async try(message) {
    await this.page.getByRole("textbox", { name: "Message to test" }).fill(message);
  }

  async open(workspaceId) {
    await this.page.goto(`/rules?view=intents&w=${workspaceId}`);
    await expect(this.page.getByRole("heading", { name: "Rules", exact: true })).toBeVisible();
  }

  /** Adds a rule at the end of the list. `onViolation` is `abort` or `retry`. */
  async addRule({ name, examples = [], keywords = [], tools = [], onViolation = "abort" }) {
    await this.page.getByRole("button", { name: "New rule" }).first().click();
    await this.editor.getByLabel("Name", { exact: true }).fill(name);
    await this.editor.getByLabel("Examples", { exact: true }).fill(examples.join("\n"));
    await this.enter("Keywords", keywords);
    await this.enter("Allowed tools", tools);
    await this.editor.getByRole("radio", { name: onViolation }).check();
    await this.save();
    await expect(this.rule(name)).toBeVisible();
  }

  async enter(label, entries) {
    const input = this.editor.getByRole("textbox", { name: label });
    for (const entry of entries) {
      await input.fill(entry);
      await input.press("Enter");
    }
  }

  async save() {
    await this.editor.getByRole("button", { name: "Save rule" }).click();
    await expect(this.editor).toBeHidden();
  }
}
