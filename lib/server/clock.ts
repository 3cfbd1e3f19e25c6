const RESET_MS = 30_000;
/** An answer that took longer says too little about when it was given. */
const SLOWEST_ANSWER_MS = 2_000;

/** The database's time. Leases are written and judged by it, so servers' own clocks need not agree. */
export class SharedClock {
  private offset = 0;
  // While the database is away, the last offset holds.
  private readonly timer = setInterval(() => this.set().catch(() => {}), RESET_MS).unref();

  constructor(private readonly read: () => Promise<number>) {}

  now(): number {
    return Date.now() + this.offset;
  }

  async set(): Promise<void> {
    const asked = Date.now();
    const time = await this.read();
    const answered = Date.now();
    if (answered - asked <= SLOWEST_ANSWER_MS) this.offset = Math.round(time - (asked + answered) / 2);
  }

  close(): void {
    clearInterval(this.timer);
  }
}
