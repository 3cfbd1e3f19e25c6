import { formatCount, plural } from "@/lib/base/text.ts";
import { setUrlState } from "../data/use-url-state.ts";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { Section } from "../ui/section.tsx";
import { type RunListFilter, useCommonRejections } from "./use-runs.ts";

const KINDS: Record<string, string> = { reply: "whole reply", values: "invented value", rules: "call rule" };

/** What is rejected most often among the runs that match. Choosing one narrows the list to its runs. */
export function CommonRejectionList({ filter }: { filter: RunListFilter }) {
  const query = useCommonRejections(filter);
  const { rejections = [], counted = 0, isPartial } = query.data ?? {};
  const most = rejections[0]?.runs ?? 1;
  return (
    <Section
      title="Commonest rejections"
      aside={rejections.length > 0 && <span className="text-2xs text-muted">runs</span>}
    >
      {!query.data && <QueryFallback query={query} label="Counting" />}
      {query.data && rejections.length === 0 && (
        <p className="text-muted">Nothing was rejected in these runs.</p>
      )}
      <ul
        aria-label="Commonest rejections"
        className="-mx-2 grid empty:hidden max-lg:grid-cols-2 sm:max-lg:grid-cols-4"
      >
        {rejections.map(({ gate, name, runs, staged }) => {
          const isChosen = filter.gate === gate && filter.name === name;
          return (
            <li key={`${gate} ${name}`} className="min-w-0">
              <button
                type="button"
                aria-pressed={isChosen}
                title={name}
                onClick={() =>
                  setUrlState(isChosen ? { gate: null, name: null } : { gate, name: name || " " }, "push")
                }
                className="flex w-full flex-col gap-1 rounded-lg px-2 py-1.5 text-left hover:bg-sunken aria-pressed:bg-accent-soft"
              >
                <span className="flex justify-between gap-2 font-mono text-xs">
                  <span className="truncate font-medium">{name || "(no name)"}</span>
                  {formatCount(runs)}
                </span>
                <span
                  aria-hidden
                  style={{ width: `${(100 * runs) / most}%` }}
                  className="h-1 min-w-1 rounded-full bg-bad/70"
                />
                <span className="text-2xs text-muted">
                  {KINDS[gate] ?? `${gate} gate`}
                  {staged > 0 && (
                    <span className="text-warn" title="Simulated, injected or played by hand">
                      {" · "}
                      {staged === runs ? "all" : formatCount(staged)} simulated or injected
                    </span>
                  )}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
      {isPartial && (
        <p className="text-2xs text-muted">
          Counted in the latest {plural(counted, "run")} with a rejection.
        </p>
      )}
    </Section>
  );
}
