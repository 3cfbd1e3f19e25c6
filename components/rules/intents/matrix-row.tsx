// biome-ignore-all lint/a11y/useSemanticElements: a table's elements cannot be placed freely, as virtual cells must be.
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus is on the control inside each cell.
import clsx from "clsx";
import { Asterisk, Check, Minus, TriangleAlert } from "lucide-react";
import { type CSSProperties, memo } from "react";
import { formatCount } from "@/lib/base/text.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";

export const ROW = 30;

export type Column = { index: number; rule: IntentRule; allowed: ReadonlySet<string>; style: CSSProperties };

export type SetAllowed = (rule: IntentRule, tools: readonly string[], isAllowed: boolean) => void;

type Props = {
  /** Counts the tools from 1. Row 0 stands for all of them. */
  index: number;
  top: number;
  /** The width of the tool's name. */
  side: number;
  tools: readonly string[];
  columns: readonly Column[];
  unreachable: ReadonlySet<string>;
  cursorColumn: number | undefined;
  onCursor(row: number, column: number): void;
  onSet: SetAllowed;
};

export const MatrixRow = memo(function MatrixRow(props: Props) {
  const { index, top, side, tools, columns, unreachable, cursorColumn, onCursor, onSet } = props;
  const tool = tools[index - 1];
  const chosen = tool === undefined ? tools : [tool];
  const label = tool ?? `All ${formatCount(tools.length)} shown`;
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      style={{ top, height: ROW }}
      className="absolute inset-x-0 flex border-b bg-surface focus-within:bg-sunken hover:bg-sunken"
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
      {columns.map(({ index: at, rule, allowed, style }) => {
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
              isCursor={at === cursorColumn}
              onClick={() => {
                onCursor(index, at);
                onSet(rule, chosen, state === "none" || state === "some");
              }}
            />
          </div>
        );
      })}
    </div>
  );
});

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
