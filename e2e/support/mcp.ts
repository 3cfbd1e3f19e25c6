import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { filesystemEntry } from "../../lib/tools/mcp/testing/servers.ts";
import { startToolgate } from "./server.ts";

export { startEverything, startScripted } from "../../lib/tools/mcp/testing/servers.ts";

/**
 * Toolgate, with the official filesystem server in its config file as `files`.
 * That server is confined to `folder`, which holds `files`: their text by name.
 */
export async function startToolgateWithFiles(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "toolgate-files-")));
  const config = `${folder}.json`;
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  writeFileSync(config, JSON.stringify({ mcpServers: { files: filesystemEntry(folder) } }));
  const toolgate = await startToolgate({ args: ["--mcp-config", config] });
  return {
    ...toolgate,
    folder,
    async close() {
      await toolgate.close();
      for (const path of [folder, config]) rmSync(path, { recursive: true, force: true });
    },
  };
}

/** The Catalog's MCP dialog, as a user works it. */
export class McpDialog {
  constructor(readonly page) {}

  get dialog() {
    return this.page.getByRole("dialog", { name: "MCP servers" });
  }

  card(name) {
    return this.dialog.getByRole("article", { name, exact: true });
  }

  /** From the Catalog screen. */
  async open() {
    await this.page.getByRole("button", { name: /^MCP servers/ }).click();
    await expect(this.dialog).toBeVisible();
  }

  async close() {
    await this.dialog.getByRole("button", { name: "Close" }).click();
  }

  async connectConfigured(name) {
    await this.dialog.getByRole("button", { name: `Connect ${name}` }).click();
    await this.expectState(name, "Connected");
  }

  /** Submits the form, whatever comes of it. */
  async connectAddress(url, { name = "", token = "" } = {}) {
    const form = this.dialog.getByRole("form", { name: "Connect by address" });
    await form.getByLabel("Address").fill(url);
    await form.getByLabel("Name").fill(name);
    await form.getByLabel("Token").fill(token);
    await form.getByRole("button", { name: "Connect" }).click();
  }

  /** Agrees to a server that came with an import. */
  async confirm(name) {
    await this.card(name).getByRole("button", { name: "Confirm and connect" }).click();
    await this.expectState(name, "Connected");
  }

  async expectState(name, label) {
    await expect(this.card(name).getByText(label, { exact: true })).toBeVisible({ timeout: 20_000 });
  }
}
