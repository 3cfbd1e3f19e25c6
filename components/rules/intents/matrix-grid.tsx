// biome-ignore-all lint/a11y/useSemanticElements: a table's elements cannot be placed freely, as virtual cells must be.
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus is on the control inside each cell.
import { defaultRangeExtractor, type Range, useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type KeyboardEvent, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { formatCount, plural } from "@/lib/base/text.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { useMediaQuery } from "../../ui/use-media-query.ts";
import { allowedBy } from "./editing/allowed-tools.ts";
import { type Column, MatrixRow, ROW, type SetAllowed } from "./matrix-row.tsx";
import { openRule } from "./use-rule-drafts.ts";

const PAGE = 10;
/** With more rules than this, their names are written vertically so that more columns fit. */
const MOST_HORIZONTAL_HEADINGS = 6;

type Props = {
  rules: readonly IntentRule[];
  tools: readonly string[];
  names: ReadonlySet<string>;
  unreachable: ReadonlySet<string>;
  onSet: SetAllowed;
};

/** The focused row and column stay drawn when they scroll away, or the focus would be lost. */
const rangeIncluding = (index: number) => (range: Range) =>
  [...new Set([...defaultRangeExtractor(range), index])].sort((first, second) => first - second);

const clamp = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));

/** Tools by rules, of which only the cells in view are drawn. */
export function MatrixGrid({ rules, tools, names, unreachable, onSet }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const isWide = useMediaQuery("(min-width: 48rem)");
  const hasHorizontalHeadings = isWide && rules.length <= MOST_HORIZONTAL_HEADINGS;
  const [side, head, width] = [
    isWide ? 280 : 168,
    hasHorizontalHeadings ? 52 : 140,
    hasHorizontalHeadings ? 120 : 44,
  ];
  const [cursor, setCursor] = useState({ row: 1, column: 0, takesFocus: false });
  const [row, column] = [clamp(cursor.row, tools.length + 1), clamp(cursor.column, rules.length)];

  const shared = { getScrollElement: () => scroller.current, overscan: 4 };
  const rows = useVirtualizer({
    ...shared,
    count: tools.length + 1,
    estimateSize: () => ROW,
    paddingStart: head,
    paddingEnd: 3 * ROW,
    rangeExtractor: rangeIncluding(row),
  });
  const columns = useVirtualizer({
    ...shared,
    horizontal: true,
    count: rules.length,
    estimateSize: () => width,
    paddingStart: side,
    rangeExtractor: useMemo(() => rangeIncluding(column), [column]),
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

  const items = columns.getVirtualItems();
  const shownColumns = useMemo(
    () =>
      items.flatMap(({ index, start, size }): Column[] => {
        const rule = rules[index];
        return rule
          ? [{ index, rule, allowed: allowedBy(rule, names), style: { left: start, width: size } }]
          : [];
      }),
    [items, rules, names],
  );
  const moveCursor = useCallback(
    (row: number, column: number) => setCursor({ row, column, takesFocus: false }),
    [],
  );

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
                    !hasHorizontalHeadings && "rotate-180 [writing-mode:vertical-rl]",
                  )}
                >
                  {rule.name}
                </span>
                <span className="text-2xs text-muted">{formatCount(allowed.size)}</span>
              </button>
            </div>
          ))}
        </div>
        {rows.getVirtualItems().map(({ index, start }) => (
          <MatrixRow
            key={index}
            index={index}
            top={start}
            side={side}
            tools={tools}
            columns={shownColumns}
            unreachable={unreachable}
            cursorColumn={index === row ? column : undefined}
            onCursor={moveCursor}
            onSet={onSet}
          />
        ))}
      </div>
    </div>
  );
}
