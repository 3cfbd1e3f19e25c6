import { expect } from "@playwright/test";

/** The Rules screen's call rules, as a user works them. */
export class CallRules {
  constructor(readonly page) {}

  get editor() {
    return this.page.getByRole("form", { name: /^(New rule|Edit )/ });
  }

  get condition() {
    return this.editor.getByRole("textbox", { name: "Condition" });
  }

  get tester() {
    return this.page.getByRole("complementary", { name: "Tester" });
  }

  get result() {
    return this.tester.getByRole("status", { name: "Result" });
  }

  rule(name) {
    return this.page.getByRole("list", { name: "Call rules" }).getByRole("listitem", { name, exact: true });
  }

  field(label) {
    return this.editor.getByLabel(label, { exact: true });
  }

  async open(workspaceId, query = "") {
    await this.page.goto(`/rules?w=${workspaceId}${query}`);
    await expect(this.page.getByRole("heading", { name: "Rules", exact: true })).toBeVisible();
  }

  /** Builds in the form a rule that asks a person when a tool's parameter is above a limit. */
  async addLimit(tool, parameter, limit) {
    await this.page.getByRole("button", { name: "New rule" }).click();
    await this.editor.getByRole("button", { name: `Cover ${tool}`, exact: true }).click();
    await this.field("Parameter").selectOption({ label: parameter });
    await this.field("Limit").fill(String(limit));
    await this.editor.getByRole("radio", { name: "Ask a person" }).check();
    await this.save();
  }

  async try(args) {
    await this.tester.getByLabel("Arguments", { exact: true }).fill(JSON.stringify(args));
  }

  async save() {
    await this.editor.getByRole("button", { name: "Save rule" }).click();
    await expect(this.editor).toBeHidden();
  }
}
