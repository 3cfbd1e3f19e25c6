import { isJsonObject } from "../../base/json/value.ts";
import { squash } from "../../base/text.ts";
import type { UnknownKey } from "./shape.ts";

/** Without case and separators, so `dry_run`, `isDryRun`, `--dry-run` and `preview_only` all fit. */
const FLAG =
  /^(?:is|as|do|use|enable|only|just)?(?:(?:dry|preview|simulated?|simulation|noop|test|whatif|pretend|sandbox|mock)(?:run)?(?:only|mode)?|(?:check|validate|validation|verify|plan)(?:only|mode)|only(?:check|validate|verify|plan)|(?:no|dont|donot)(?:act|execute|apply|changes))$/;
/** `client`, `server` and `all` are how Kubernetes asks for a dry run. */
const ON = /^(?:true|yes|y|on|1|client|server|all)$/i;

/** Whether an undeclared key asks the tool not to act for real, which a tool that ignores it would then do. */
export function isInventedDryRun({ key, object, shape }: UnknownKey): boolean {
  if (shape.invitesOthers || !asksForDryRun(key, object[key])) return false;
  // Beside the tool's own flag, an invented one does no harm.
  return ![...shape.declared.keys()].some((name) => asksForDryRun(name, object[name]));
}

/** As in `dry_run: true`, `mode: "dry-run"` and `options: { dry_run: true }`. */
function asksForDryRun(key: string, value: unknown): boolean {
  if (isJsonObject(value)) return Object.entries(value).some((entry) => asksForDryRun(...entry));
  if (typeof value === "object") return false;
  const [name, text] = [squash(key), String(value).trim()];
  return (FLAG.test(name) && ON.test(text)) || (name === "mode" && FLAG.test(squash(text)));
}
