import clsx from "clsx";
import { useState } from "react";
import type { Confusion, Pair } from "@/lib/lint/confusable.ts";
import { CONFUSABLE } from "@/lib/lint/findings.ts";
import { ToolLink } from "./tool-link.tsx";

const isRisky = (pair: Pair): boolean => pair.isReadWrite && pair.score >= CONFUSABLE;

/** Squared, so that the faint likeness that most names have stays in the background. */
const shade = (score: number, tone: string): string =>
  `color-mix(in oklab, var(--color-${tone}) ${Math.round(score ** 2 * 100)}%, var(--color-sunken))`;

/** Each name against each. A column's number is that of the row with its name. */
export function HeatMap({ names, cells }: Confusion["heatMap"]) {
  const [pointed, setPointed] = useState<Pair>();
  const isPointed = (name: string): boolean => name === pointed?.first || name === pointed?.second;
  return (
    <div className="flex flex-col gap-2 border-t p-4 pt-2">
      <div className="relative overflow-x-auto">
        <table
          onPointerLeave={() => setPointed(undefined)}
          className="mx-auto border-separate border-spacing-px sm:border-spacing-0.5 font-mono text-2xs text-muted"
        >
          <thead>
            <tr>
              <td />
              {names.map((name, index) => (
                <th
                  key={name}
                  scope="col"
                  title={name}
                  className={clsx(
                    "font-normal max-sm:text-[0.5625rem] sm:min-w-4",
                    isPointed(name) && "text-accent",
                  )}
                >
                  {index + 1}
                  <span className="sr-only"> {name}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {names.map((name, row) => (
              <tr key={name}>
                <th scope="row" className="pr-1 font-normal">
                  <span
                    className={clsx(
                      "flex items-center justify-end gap-2",
                      isPointed(name) ? "text-accent" : "text-ink",
                    )}
                  >
                    {/* Similar names tend to share their start, so a long name is cut there. */}
                    <ToolLink
                      name={name}
                      className="max-w-24 truncate leading-5 no-underline! [direction:rtl] sm:max-w-52"
                    />
                    <span className="w-3.5 shrink-0 text-right text-muted">{row + 1}</span>
                  </span>
                </th>
                {cells[row]?.map((pair, column) =>
                  column === row ? (
                    <td key={names[column]} onPointerEnter={() => setPointed(undefined)} />
                  ) : (
                    <td
                      key={names[column]}
                      onPointerEnter={() => setPointed(pair)}
                      style={{ background: shade(pair.score, isRisky(pair) ? "bad" : "accent") }}
                      className="size-3 sm:size-5 rounded-xs text-center text-surface outline-ink hover:outline"
                    >
                      {isRisky(pair) && (
                        <span aria-hidden className="mx-auto block size-1 rounded-full bg-surface" />
                      )}
                      <span className="sr-only">{pair.score.toFixed(2)}</span>
                    </td>
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="flex min-h-8 flex-wrap items-center justify-center gap-x-2 text-xs wrap-anywhere text-muted">
        {pointed ? (
          <>
            <code className="text-ink">
              {pointed.first} · {pointed.second}
            </code>
            {pointed.score.toFixed(2)}: {pointed.reason}
          </>
        ) : (
          <>
            unlike
            <span className="h-2 w-16 rounded-xs bg-linear-to-r from-sunken to-accent" />
            alike
            <span className="ml-3 flex size-3 rounded-xs bg-bad">
              <span className="m-auto size-1 rounded-full bg-surface" />
            </span>
            one reads, one writes
          </>
        )}
      </p>
    </div>
  );
}
