import { fingerprint } from "../../base/fingerprint.ts";
import { stringifyExact } from "../../base/json/exact.ts";
import { readEndpoint } from "../../store/embeddings-endpoints.ts";
import type { Texts } from "../../store/insights/bodies.ts";
import type { JudgedColumns } from "../../store/insights/call-rows.ts";
import type { Embed } from "../../validator/index.ts";
import type { Workspace } from "../../workspace/schema.ts";
import type { Services } from "../services.ts";
import { getWorkspace } from "../workspaces.ts";
import type { Bodies } from "./jobs.ts";

/** A workspace as a thread judges by it. */
export type Judging = {
  /** The JSON text of all that a verdict depends on, and its fingerprint. */
  settings: string;
  under: number;
  embed: Embed | undefined;
  judge(rows: readonly { body: string }[], texts: Texts): Promise<JudgedColumns[][]>;
};

/** It takes the saved workspace, unless one is given. */
export async function judgingBy(services: Services, id: string, workspace?: Workspace): Promise<Judging> {
  const { tools, intents, rules, policy } = workspace ?? (await getWorkspace(services, id));
  const settings = stringifyExact({
    tools: tools.map(({ behavior, ...tool }) => tool),
    intents,
    rules,
    policy,
  });
  const embed = await services.embedders.under(policy, id);
  return {
    settings,
    // Another embedder gives other intents.
    under: fingerprint(embed ? settings + JSON.stringify(await readEndpoint(services.db, id)) : settings),
    embed,
    judge: async (rows, texts) =>
      rows.length > 0 ? services.threads.run("judgeBodies", settings, embed, bodiesIn({ rows, texts })) : [],
  };
}

export function bodiesIn({ rows, texts }: { rows: readonly { body: string }[]; texts: Texts }): Bodies {
  return { bodies: rows.map(({ body }) => body), texts };
}
