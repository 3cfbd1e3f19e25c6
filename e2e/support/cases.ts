import { expect } from "@playwright/test";

/** The Cases view of the Tune screen, as a user works it. */
export class Cases {
  constructor(
    readonly page,
    readonly workspaceId,
  ) {}

  get rows() {
    return this.page.getByRole("listbox", { name: "Cases" }).getByRole("option");
  }

  get selected() {
    return this.rows.and(this.page.getByRole("option", { selected: true }));
  }

  get path() {
    return `/api/workspaces/${this.workspaceId}`;
  }

  async open() {
    await this.page.goto(`/tune?w=${this.workspaceId}`);
    await this.page.getByRole("radio", { name: "Cases" }).click();
    await expect(this.page.getByRole("button", { name: "New case" })).toBeVisible();
  }

  async seed(cases) {
    await expect(await this.page.request.post(`${this.path}/cases`, { data: { cases } })).toBeOK();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async saved(part = "") {
    return (await this.page.request.get(this.path + part)).json();
  }

  /** Waits until the server holds exactly these labels, by wrong name. */
  async expectSaved(labels) {
    const read = async () =>
      (await this.saved("/cases")).cases.map(({ called, expected }) => [called, expected]);
    await expect.poll(async () => Object.fromEntries(await read())).toEqual(labels);
  }
}
