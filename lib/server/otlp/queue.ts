import { LIMITS } from "../../base/limits.ts";
import { Queues } from "../../base/queues.ts";
import { RecentCache } from "../../base/recent-cache.ts";
import { ApiError } from "../errors.ts";

const MOST_WAITING = { exports: 1_000, bytes: 4 * LIMITS.otlpBytes };

/** Takes each workspace's exports one at a time, since those that come together are mostly of the same conversations. */
export class ExportQueue {
  private readonly queues = new Queues();
  private readonly warned = new RecentCache<true>(100);
  private readonly waiting = { exports: 0, bytes: 0 };

  async add<Result>(workspaceId: string, bytes: number, store: () => Promise<Result>): Promise<Result> {
    const { waiting } = this;
    if (waiting.exports >= MOST_WAITING.exports || waiting.bytes + bytes > MOST_WAITING.bytes)
      throw new ApiError("busy", "Too many exports are waiting to be stored. Try again in a moment.");
    waiting.exports++;
    waiting.bytes += bytes;
    try {
      return await this.queues.add(workspaceId, store);
    } finally {
      waiting.exports--;
      waiting.bytes -= bytes;
    }
  }

  /** Most exporters show nobody the warnings in an answer. */
  warnOnce(message: string): void {
    if (!this.warned.get(message)) console.warn(message);
    this.warned.set(message, true);
  }
}
