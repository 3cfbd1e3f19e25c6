/** Runs the tasks of one key one at a time, in order. */
export class Queues {
  private readonly last = new Map<string, Promise<unknown>>();

  add<Value>(key: string, task: () => Promise<Value>): Promise<Value> {
    const turn = (this.last.get(key) ?? Promise.resolve()).then(task, task).finally(() => {
      if (this.last.get(key) === turn) this.last.delete(key);
    });
    this.last.set(key, turn);
    return turn;
  }
}
