import type { Message } from "../conversation/message.ts";

type Held<Group> = { group: Group; size: number; arrival: number };

/**
 * Holds groups that may still grow, such as the rows of a trace, up to a total size in characters. Past that, it hands
 * on those that have been quiet for longest, in the order in which they came.
 */
export class Window<Group> {
  private readonly held = new Map<unknown, Held<Group>>();
  private size = 0;
  private arrivals = 0;

  constructor(
    private readonly handOn: (groups: Group[]) => void,
    private readonly most = 24_000_000,
  ) {}

  get(key: unknown): Group | undefined {
    return this.held.get(key)?.group;
  }

  /** Notes that a group is new, or has grown. */
  hold(key: unknown, group: Group, growth: number): void {
    const held = this.held.get(key) ?? { group, size: 0, arrival: this.arrivals++ };
    this.held.delete(key);
    this.held.set(key, held);
    held.size += growth;
    this.size += growth;
    if (this.size > this.most) this.shrinkTo(this.most * 0.9);
  }

  /** Takes a group out without handing it on, and gives its size. */
  drop(key: unknown): number {
    const size = this.held.get(key)?.size ?? 0;
    this.held.delete(key);
    this.size -= size;
    return size;
  }

  end(): void {
    this.shrinkTo(-1);
  }

  private shrinkTo(size: number): void {
    const leaving: Held<Group>[] = [];
    for (const [key, held] of this.held) {
      if (this.size <= size) break;
      this.drop(key);
      leaving.push(held);
    }
    this.handOn(leaving.sort((one, other) => one.arrival - other.arrival).map(({ group }) => group));
  }
}

/** What an object takes in memory besides its text, counted as characters. */
export const OVERHEAD = 250;

export function sizeOf(message: Message): number {
  let size = OVERHEAD + message.text.length * (message.role === "tool" && message.value ? 4 : 1);
  if (message.role !== "assistant") return size;
  for (const call of message.calls) size += OVERHEAD + call.name.length + call.arguments.length;
  for (const { text } of message.reasoning ?? []) size += text.length;
  return size;
}

/** Measures what many groups share, such as a list of tools: in full the first time, and as nothing after that. */
export function createSharedSize<Shared extends object>(
  measure = (shared: Shared) => 2 * JSON.stringify(shared).length,
): (shared: Shared | undefined) => number {
  const measured = new WeakSet<object>();
  return (shared) => {
    if (!shared || measured.has(shared)) return 0;
    measured.add(shared);
    return measure(shared);
  };
}
