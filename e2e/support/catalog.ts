import { expect } from "@playwright/test";
import { replaceCode } from "./code-editor.ts";

/** The Catalog screen, as a user works it. */
export class Catalog {
  constructor(readonly page) {}

  get list() {
    return this.page.getByRole("list", { name: "Tools", exact: true });
  }

  get editor() {
    return this.page.getByRole("region", { name: "Tool editor" });
  }

  get trial() {
    return this.page.getByRole("complementary", { name: "Try this tool" });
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

  async openTool(name) {
    await this.row(name).getByRole("button").click();
    await expect(this.field("Name")).toHaveValue(name);
  }

  /** Picks one of the editor's side-by-side choices, such as `JSON` or `Mock`. */
  async choose(name) {
    await this.editor.getByRole("radio", { name, exact: true }).click();
  }

  async save() {
    await this.editor.getByRole("button", { name: "Save", exact: true }).click();
    await expect(this.editor.getByText("Unsaved")).toBeHidden();
  }

  async addTool({ name, description, parameters = undefined }) {
    await this.page.getByRole("button", { name: "New tool" }).first().click();
    await this.field("Name").fill(name);
    await this.field("Description").fill(description);
    if (parameters) {
      await this.choose("JSON");
      await replaceCode(this.field("JSON Schema"), JSON.stringify(parameters));
    }
    await this.save();
    await expect(this.page).toHaveURL((url) => url.searchParams.get("tool") === name);
  }
}
