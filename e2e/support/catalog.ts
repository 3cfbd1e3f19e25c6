import { expect } from "@playwright/test";

/** The Catalog screen, as a user works it. */
export class Catalog {
  constructor(readonly page) {}

  get list() {
    return this.page.getByRole("list", { name: "Tools", exact: true });
  }

  get editor() {
    return this.page.getByRole("region", { name: "Tool editor" });
  }

  row(name) {
    return this.list.getByRole("listitem", { name, exact: true });
  }

  field(name) {
    return this.editor.getByLabel(name, { exact: true });
  }

  async open(workspaceId, origin = "") {
    await this.page.goto(`${origin}/catalog?w=${workspaceId}`);
    await expect(this.page.getByRole("button", { name: "New tool" }).first()).toBeVisible();
  }

  async addTool({ name, description, parameters = undefined }) {
    await this.page.getByRole("button", { name: "New tool" }).first().click();
    await this.field("Name").fill(name);
    await this.field("Description").fill(description);
    if (parameters) await this.field("JSON Schema").fill(JSON.stringify(parameters));
    await this.editor.getByRole("button", { name: "Save", exact: true }).click();
    await expect(this.page).toHaveURL((url) => url.searchParams.get("tool") === name);
  }
}
