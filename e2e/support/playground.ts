import { expect } from "@playwright/test";

/** The Playground, as a user works it. */
export class Playground {
  constructor(readonly page) {}

  get runs() {
    return this.page.getByRole("article");
  }

  get run() {
    return this.runs.last();
  }

  get policy() {
    return this.page.getByRole("complementary", { name: "Policy" });
  }

  get inspector() {
    return this.page.getByRole("complementary", { name: "Inspector" });
  }

  /** A row of the latest run, such as `Rejected: git_staus`, `Ran: git_status` or `Answer`. */
  row(label) {
    return this.run.getByRole("listitem", { name: label, exact: true });
  }

  async open(workspaceId, origin = "") {
    await this.page.goto(`${origin}/?w=${workspaceId}`);
    await expect(this.page.getByRole("textbox", { name: "Message" })).toBeVisible();
  }

  async play(exampleTitle) {
    await this.page.getByRole("button", { name: exampleTitle }).click();
  }

  async send(prompt) {
    await this.page.getByRole("textbox", { name: "Message" }).fill(prompt);
    await this.addRun(this.page.getByRole("button", { name: "Send", exact: true }));
  }

  async runAgain() {
    await this.addRun(this.run.getByRole("button", { name: "Run again" }));
  }

  async chooseFault(label) {
    await this.page.getByRole("button", { name: /^(Inject a fault|Fault:)/ }).click();
    await this.page.getByRole("menuitem", { name: label }).click();
  }

  async openModelDialog(provider) {
    await this.page.getByRole("button", { name: /^Model:/ }).click();
    const dialog = this.page.getByRole("dialog", { name: "Model" });
    await dialog.getByLabel("Provider").selectOption(provider);
    return dialog;
  }

  async openLocalModels() {
    await this.page.getByRole("button", { name: /^Model:/ }).click();
    const dialog = this.page.getByRole("dialog", { name: "Model" });
    await dialog.getByRole("button", { name: "Run a model on this machine" }).click();
    return dialog;
  }

  async expectStatus(label, options) {
    await expect(this.run.locator("footer").getByText(label, { exact: true })).toBeVisible(options);
  }

  private async addRun(button) {
    const before = await this.runs.count();
    await button.click();
    await expect(this.runs).toHaveCount(before + 1);
  }
}
