import { Histories } from "../../logs/spans/history.ts";
import { unpack } from "../../logs/spans/pack.ts";
import { noContentWarning } from "../../logs/spans/read-steps.ts";
import { isEmptyRequest } from "../../logs/spans/step.ts";
import { readLooseSteps } from "../../store/spans.ts";
import type { Database } from "../../store/tables.ts";

/** What to turn on, if spans that came since a time made no conversation for lack of messages. */
export async function noContentAdvice(
  db: Database,
  workspaceId: string,
  since: number,
): Promise<string | undefined> {
  const groups = await readLooseSteps(db, workspaceId, since);
  const empty = groups.flatMap((text) => unpack(text, new Histories(), new Map())).find(isEmptyRequest);
  return empty && noContentWarning(empty);
}
