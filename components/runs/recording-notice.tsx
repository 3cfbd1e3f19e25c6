import { useQuery } from "@tanstack/react-query";
import { plural } from "@/lib/base/text.ts";
import type { RecordingCounts } from "@/lib/contract/proxy.ts";
import { apiUrl } from "../data/api.ts";
import { Notice } from "../ui/notice.tsx";

const POLL_MS = 5_000;

const EXPLANATIONS: Record<keyof RecordingCounts, string> = {
  waiting: "waiting for the database, which is locked, full or out of reach",
  lost: "lost, because the queue was full or the database refused the record",
  unreadable: "passed on unchecked, being malformed or over 20 MB",
};

/** A 503 has the counts too, so this does not go through `api`. */
async function fetchCounts(): Promise<RecordingCounts | null> {
  const response = await fetch(apiUrl("GET", "/api/health"));
  return (await response.json()).recording ?? null;
}

/** Says how many proxied requests are missing from the runs, if any are. */
export function RecordingNotice() {
  const { data } = useQuery({ queryKey: ["recording"], queryFn: fetchCounts, refetchInterval: POLL_MS });
  const kinds = (Object.keys(EXPLANATIONS) as (keyof RecordingCounts)[]).filter((kind) => data?.[kind]);
  if (!data || kinds.length === 0) return null;
  return (
    <Notice tone="warn">
      Since this server started, some requests have gone through a proxy without being recorded.
      <ul className="list-disc pl-5">
        {kinds.map((kind) => (
          <li key={kind}>
            {plural(data[kind], "request")} {EXPLANATIONS[kind]}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
