// biome-ignore-all lint/a11y/useSemanticElements: a table's elements cannot be placed freely, as virtual cells must be.
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus is on the control inside each cell.
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { Asterisk, Check, Minus, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { allowedBy } from "@/lib/tuning/intents/allowed-tools.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { plural } from "@/lib/validator/text.ts";
import { formatCount } from "../ui/format.ts";
import { useMediaQuery } from "../ui/use-media-query.ts";
import { openRule } from "./use-rule-drafts.ts";

const ROW = 30;
const PAGE = 10;
/** With more rules than this, their names stand on end so that more columns fit. */
const MOST_LEVEL = 6;

type Props = {
  rules: readonly IntentRule[];
  tools: readonly string[];
  names: ReadonlySet<string>;
  unreachable: ReadonlySet<string>;
  onSet(rule: IntentRule, tools: readonly string[], isAllowed: boolean): void;
};

/** The focused row and column stay drawn when they scroll away, or the focus would be lost. */
const including = (index: number) => (range: Range) =>
  [...new Set([...defaultRangeExtractor(range), index])].sort((first, second) => first - second);

const clamp = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));

/** Tools by rules, of which only the cells in view are drawn. Row 0 stands for all the tools shown. */
export function MatrixGrid({ rules, tools, names, unreachable, onSet }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const isWide = useMediaQuery("(min-width: 48rem)");
  const isLevel = isWide && rules.length <= MOST_LEVEL;
  const [side, head, width] = [isWide ? 280 : 168, isLevel ? 52 : 140, isLevel ? 120 : 44];
  const [cursor, setCursor] = useState({ row: 1, column: 0, takesFocus: false });
  const [row, column] = [clamp(cursor.row, tools.length + 1), clamp(cursor.column, rules.length)];

  const shared = { getScrollElement: () => scroller.current, overscan: 4 };
  const rows = useVirtualizer({
    ...shared,
    count: tools.length + 1,
    estimateSize: () => ROW,
    paddingStart: head,
    paddingEnd: 3 * ROW,
    rangeExtractor: including(row),
  });
  const columns = useVirtualizer({
    ...shared,
    horizontal: true,
    count: rules.length,
    estimateSize: () => width,
    paddingStart: side,
    rangeExtractor: including(column),
  });
  // The virtualizer remembers the widths until it is told to measure again.
  useEffect(() => columns.measure(), [columns, width]);

  useEffect(() => {
    const cell = cursor.takesFocus
      ? scroller.current?.querySelector<HTMLElement>('[tabindex="0"]')
      : undefined;
    cell?.focus({ preventScroll: true });
    cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor]);

  function onKeyDown(event: KeyboardEvent): void {
    const toCorner = event.ctrlKey || event.metaKey;
    const targets: Record<string, [number, number]> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - PAGE, column],
      PageDown: [row + PAGE, column],
      Home: [toCorner ? 0 : row, 0],
      End: [toCorner ? tools.length : row, rules.length - 1],
    };
    const target = event.altKey ? undefined : targets[event.key];
    if (!target) return;
    event.preventDefault();
    setCursor({ row: target[0], column: target[1], takesFocus: true });
  }

  const shownColumns = columns.getVirtualItems().flatMap(({ index, start }) => {
    const rule = rules[index];
    return rule ? [{ index, rule, allowed: allowedBy(rule, names), style: { left: start, width } }] : [];
  });

  return (
    <div
      ref={scroller}
      role="grid"
      aria-label="Tools that each intent allows"
      aria-rowcount={tools.length + 2}
      aria-colcount={rules.length + 1}
      onKeyDown={onKeyDown}
      style={{ scrollPaddingTop: head, scrollPaddingLeft: side }}
      className="min-h-0 flex-1 overflow-auto bg-surface"
    >
      <div
        className="relative min-w-full"
        style={{ height: rows.getTotalSize(), width: columns.getTotalSize() }}
      >
        <div
          role="row"
          aria-rowindex={1}
          style={{ height: head }}
          className="sticky top-0 z-20 flex border-b bg-surface"
        >
          <div
            role="columnheader"
            aria-colindex={1}
            style={{ width: side }}
            className="sticky left-0 z-10 flex items-end border-r bg-surface px-4 pb-1.5 text-xs font-medium text-muted"
          >
            Tool
          </div>
          {shownColumns.map(({ index, rule, allowed, style }) => (
            <div
              key={rule.name}
              role="columnheader"
              aria-colindex={index + 2}
              style={style}
              className="absolute inset-y-0"
            >
              <button
                type="button"
                tabIndex={-1}
                title={`Edit ${rule.name}, which allows ${plural(allowed.size, "tool")}`}
                onClick={() => openRule(rule.name)}
                className={clsx(
                  "flex size-full flex-col items-center justify-end gap-1 px-1 py-1.5 font-mono text-xs hover:text-accent",
                  index === column && "text-accent",
                )}
              >
                <span
                  className={clsx(
                    "max-w-full min-h-0 truncate font-semibold",
                    !isLevel && "rotate-180 [writing-mode:vertical-rl]",
                  )}
                >
                  {rule.name}
                </span>
                <span className="text-2xs text-muted">{formatCount(allowed.size)}</span>
              </button>
            </div>
          ))}
        </div>
        {rows.getVirtualItems().map(({ index, start }) => {
          const tool = tools[index - 1];
          const chosen = tool === undefined ? tools : [tool];
          const label = tool ?? `All ${formatCount(tools.length)} shown`;
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              style={{ top: start, height: ROW }}
              className="group absolute inset-x-0 flex border-b bg-surface focus-within:bg-sunken hover:bg-sunken"
            >
              <div
                role="rowheader"
                aria-colindex={1}
                style={{ width: side }}
                className="sticky left-0 z-10 flex items-center gap-1.5 border-r bg-inherit pr-2 pl-4 text-xs"
              >
                <span
                  title={label}
                  className={clsx("truncate", tool === undefined ? "font-medium text-muted" : "font-mono")}
                >
                  {label}
                </span>
                {tool !== undefined && unreachable.has(tool) && (
                  <span title="No rule that can win allows this tool" className="ml-auto text-warn">
                    <TriangleAlert aria-hidden className="size-3" />
                  </span>
                )}
              </div>
              {shownColumns.map(({ index: at, rule, allowed, style }) => {
                const state = stateOf(rule, allowed, chosen);
                return (
                  <div
                    key={rule.name}
                    role="gridcell"
                    aria-colindex={at + 2}
                    style={style}
                    className="absolute inset-y-0"
                  >
                    <Tick
                      state={state}
                      label={`${rule.name} allows ${tool ?? "all the tools shown"}`}
                      isCursor={index === row && at === column}
                      onClick={() => {
                        setCursor({ row: index, column: at, takesFocus: false });
                        onSet(rule, chosen, state === "none" || state === "some");
                      }}
                    />
                  </div>
                );
              })}
            </div>
          );
        })}
      </div>
    </div>
  );
}

const LOOKS = {
  named: { icon: Check, checked: true, box: "border-accent bg-accent text-on-accent" },
  glob: { icon: Asterisk, checked: true, box: "border-accent bg-accent-soft text-accent" },
  some: { icon: Minus, checked: "mixed", box: "border-line-strong text-accent" },
  none: { icon: undefined, checked: false, box: "border-line-strong" },
} as const;

type State = keyof typeof LOOKS;

function stateOf(rule: IntentRule, allowed: ReadonlySet<string>, tools: readonly string[]): State {
  if (!tools.some((tool) => allowed.has(tool))) return "none";
  if (!tools.every((tool) => allowed.has(tool))) return "some";
  return rule.allowedTools.includes(tools[0] ?? "") ? "named" : "glob";
}

type TickProps = { state: State; label: string; isCursor: boolean; onClick(): void };

function Tick({ state, label, isCursor, onClick }: TickProps) {
  const { icon: Icon, checked, box } = LOOKS[state];
  return (
    <button
      type="button"
      role="checkbox"
      aria-checked={checked}
      aria-label={label}
      title={state === "glob" ? `${label}, by a glob` : undefined}
      tabIndex={isCursor ? 0 : -1}
      onClick={onClick}
      className="flex size-full items-center justify-center -outline-offset-2 hover:bg-accent-soft"
    >
      <span className={clsx("flex size-4 items-center justify-center rounded border", box)}>
        {Icon && <Icon aria-hidden className="size-3" />}
      </span>
    </button>
  );
}
