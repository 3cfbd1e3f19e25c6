import { useSearchParams } from "next/navigation";

type Changes = Record<string, string | null | undefined>;

/** Changes the query without a round trip. A key set to nothing is removed. `push` adds a history entry. */
export function setUrlState(changes: Changes, how: "push" | "replace" = "replace"): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || value === undefined || value === "") url.searchParams.delete(key);
    else url.searchParams.set(key, value);
  }
  if (url.href !== location.href) history[`${how}State`](null, "", url);
}

export function useUrlState(key: string): string | undefined {
  return useSearchParams().get(key) ?? undefined;
}
