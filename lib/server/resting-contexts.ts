import { AsyncLocalStorage } from "node:async_hooks";
import type { ServerResponse } from "node:http";

const IDLE_MS = 100;

/**
 * Next keeps a request's context in `AsyncLocalStorage`, which slows every promise of the process from then on, the
 * proxy's too. This turns the storages off while Next answers nothing; its next request turns them on again. Call it
 * before Next loads, and give the function that it returns each response that Next is to write.
 */
export function restingContexts(): (response: ServerResponse) => void {
  const used = new Set<AsyncLocalStorage<unknown>>();
  class Storage extends AsyncLocalStorage<unknown> {
    constructor() {
      super();
      used.add(this);
    }
  }
  Object.assign(globalThis, { AsyncLocalStorage: Storage });

  let answering = 0;
  const idle = setTimeout(() => {
    if (answering === 0) for (const storage of used) storage.disable();
  }, IDLE_MS).unref();
  return (response) => {
    answering++;
    response.once("close", () => {
      answering--;
      idle.refresh();
    });
  };
}
