import { RecentCache } from "../../base/recent-cache.ts";
import type { InsightsReply } from "../../contract/insights.ts";

export type Progress = NonNullable<InsightsReply["updating"]>;

/** The work that a server does for Insights between requests. It all stops when the server does. */
export class Background {
  /** By workspace, the counting and judging that is under way. */
  readonly updates = new Map<string, { progress: Progress; done: Promise<void> }>();
  readonly replays = new Set<Promise<void>>();
  /** As JSON text, by what they were mined from. */
  readonly proposals = new RecentCache<Promise<string> | undefined>(8);
  /** Work looks at this between its pages. */
  isClosed = false;

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([...[...this.updates.values()].map(({ done }) => done), ...this.replays]);
  }
}
