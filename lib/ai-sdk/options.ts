import type { TimedEvent } from "../events/schema.ts";
import type { Approve } from "../guard/approval.ts";
import type { Config, Embed, WorkspaceFile } from "../validator/index.ts";
import { overriding, readConfig } from "../validator/read-config.ts";
import { isWorkspaceFile } from "../validator/workspace-file.ts";

export type ToolgateOptions = {
  /** A workspace file from the app, parsed. */
  workspace?: object;
  /** Groups, aliases, prerequisites and approval for the call's tools, by name. It replaces the workspace's. */
  tools?: Config["tools"];
  /** It replaces the workspace's. */
  intents?: Config["intents"];
  /** It replaces the workspace's. */
  rules?: Config["rules"];
  /** It replaces the workspace's. */
  policy?: Config["policy"];
  /** Gives a vector for each text, for the `meaning` intent matcher. */
  embed?: Embed;
  /** Asks whether a call may run, for a tool with `needsApproval` or a rule that asks. Without it, such a call is refused. */
  approve?: Approve;
  /** Gets each event, in order. The model's reply waits for it, and fails if it throws. */
  onEvent?(event: TimedEvent): unknown;
};

const OPTIONS = ["workspace", "tools", "intents", "rules", "policy", "embed", "approve", "onEvent"];

/** @throws {ConfigError} */
export function configOf(options: ToolgateOptions): Config {
  // A slip here would otherwise run a tool that needs approval without it.
  const allowed = isWorkspaceFile(options) ? [...OPTIONS, "format", "version"] : OPTIONS;
  const unknown = Object.keys(options).find((key) => !allowed.includes(key));
  if (unknown)
    throw new TypeError(`withToolgate has no option '${unknown}'. Its options are ${OPTIONS.join(", ")}.`);
  // A workspace file also has a `workspace`, so it can be the options itself, or be spread into them.
  if (isWorkspaceFile(options)) return readConfig(options as WorkspaceFile);
  const { workspace = { tools: [] } } = options;
  return readConfig(overriding(readConfig(workspace as Config), options) as Config);
}
