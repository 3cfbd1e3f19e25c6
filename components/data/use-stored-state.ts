import { useCallback, useMemo, useSyncExternalStore } from "react";
import { parseExact, stringifyExact } from "@/lib/base/json/exact.ts";

/** `session` lasts as long as the tab, through reloads. `local` is shared by all tabs, and lasts. */
type Area = "local" | "session";

const PREFIX = "toolgate:";

const listeners = new Set<() => void>();
/** What the browser refused to store, because it is full or storage is off. It lasts until a reload. */
const unstored = new Map<string, string | null>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

function read(area: Area, key: string): string | null {
  if (unstored.has(key)) return unstored.get(key) ?? null;
  try {
    return window[`${area}Storage`].getItem(PREFIX + key);
  } catch {
    return null;
  }
}

function parse<Value>(text: string | null): Value | undefined {
  try {
    return text === null ? undefined : parseExact(text);
  } catch {
    return undefined;
  }
}

export function readStored<Value>(area: Area, key: string): Value | undefined {
  return parse(read(area, key));
}

export function storedKeys(area: Area, prefix: string): string[] {
  try {
    return Object.keys(window[`${area}Storage`])
      .filter((key) => key.startsWith(PREFIX + prefix))
      .map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function writeStored(area: Area, key: string, value: unknown): void {
  const text = value === undefined ? null : stringifyExact(value);
  try {
    if (text === null) window[`${area}Storage`].removeItem(PREFIX + key);
    else window[`${area}Storage`].setItem(PREFIX + key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
  for (const listener of listeners) listener();
}

/** State that survives a reload. Setting `undefined` forgets it. */
export function useStoredState<Value>(
  area: Area,
  key: string,
): [Value | undefined, (value: Value | undefined) => void] {
  const text = useSyncExternalStore(
    subscribe,
    () => read(area, key),
    () => null,
  );
  const value = useMemo(() => parse<Value>(text), [text]);
  return [value, useCallback((next) => writeStored(area, key, next), [area, key])];
}
