import type { RunPage } from "../../contract/replies.ts";
import type { CommonRejections, RunFilter, RunSearchQuery } from "../../contract/runs.ts";
import { commonRejections, modelsOfRuns, searchRuns } from "../../store/run-search.ts";
import type { Services } from "../services.ts";

export function getRunPage({ db }: Services, query: RunSearchQuery): Promise<RunPage> {
  return searchRuns(db, query);
}

export function getCommonRejections({ db }: Services, filter: RunFilter): Promise<CommonRejections> {
  return commonRejections(db, filter);
}

export async function getModelsOfRuns({ db }: Services): Promise<{ models: string[] }> {
  return { models: await modelsOfRuns(db) };
}
