import clsx from "clsx";
import {
  ArrowDown,
  ArrowDownToLine,
  ArrowUp,
  ArrowUpToLine,
  Ellipsis,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import { type DragEvent, memo, useState } from "react";
import { plural } from "@/lib/base/text.ts";
import type { IntentRule } from "@/lib/validator/schema.ts";
import { Badge } from "../../ui/badge.tsx";
import { IconButton } from "../../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../ui/menu.tsx";
import { ChipRow, PatternChip, ToolChip } from "../chips.tsx";
import { RuleName } from "../list-parts.tsx";
import type { Apply } from "../use-rule-changes.ts";
import { moveRule, moveRuleBy, removeRule } from "./editing/changes.ts";
import type { Shadow } from "./editing/shadowing.ts";
import { explainShadow, SHADOW_LABELS } from "./shadow-text.ts";
import { openRule } from "./use-rule-drafts.ts";

const DRAGGED_RULE = "application/x-toolgate-rule";

export const ROW_GRID =
  "grid grid-cols-[1.5rem_minmax(0,1fr)_auto] gap-x-3 px-3 @2xl:grid-cols-[1.5rem_9rem_minmax(0,5fr)_minmax(0,4fr)_8rem]";
const DETAIL = "col-[2/-1] min-w-0 @max-2xl:order-1 @max-2xl:pb-1 @2xl:col-auto @2xl:py-1";
/** Stands in for the column heads, which a narrow list has no room for. */
const CAPTION = "mb-0.5 text-2xs text-muted @2xl:hidden";

type Props = {
  rule: IntentRule;
  index: number;
  isLast: boolean;
  names: ReadonlySet<string>;
  shadow: Shadow | undefined;
  apply: Apply;
};

export const RuleRow = memo(function RuleRow({ rule, index, isLast, names, shadow, apply }: Props) {
  const { name, patterns = [], examples = [] } = rule;
  const retries = rule.onViolation === "retry";
  const [isTarget, setTarget] = useState(false);
  const move = (steps: number) => () => apply(moveRuleBy(name, steps));

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes(DRAGGED_RULE)) return;
    event.preventDefault();
    setTarget(true);
  }

  function onDrop(event: DragEvent): void {
    setTarget(false);
    apply(moveRule(event.dataTransfer.getData(DRAGGED_RULE), name));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the row's buttons do the same by keyboard.
    <div
      draggable
      onDragStart={(event) => event.dataTransfer.setData(DRAGGED_RULE, name)}
      onDragOver={onDragOver}
      onDragLeave={() => setTarget(false)}
      onDrop={onDrop}
      className={clsx(ROW_GRID, "items-start py-2", isTarget ? "bg-accent-soft" : "hover:bg-canvas")}
    >
      <span title="Drag to reorder" className="cursor-grab text-right font-mono text-xs leading-7 text-muted">
        {index + 1}
      </span>
      <div className="flex min-w-0 flex-col items-start">
        <RuleName name={name} onOpen={() => openRule(name)} />
        {shadow && (
          <Badge tone="warn" icon={TriangleAlert} title={explainShadow(shadow)} className="mb-1">
            {SHADOW_LABELS[shadow.on]}
          </Badge>
        )}
      </div>
      <div className={DETAIL}>
        <p className={CAPTION}>Examples and keywords</p>
        {examples[0] !== undefined && (
          <p
            title={examples.slice(0, 10).join("\n")}
            className={clsx("flex gap-1 text-xs leading-5", patterns.length > 0 && "mb-1")}
          >
            <span className="truncate">“{examples[0]}”</span>
            {examples.length > 1 && (
              <span className="shrink-0 text-muted">and {plural(examples.length - 1, "more example")}</span>
            )}
          </p>
        )}
        {(patterns.length > 0 || examples.length === 0) && (
          <ChipRow
            items={patterns}
            most={8}
            empty="No examples, keywords or patterns"
            chip={(source) => <PatternChip source={source} />}
          />
        )}
      </div>
      <div className={DETAIL}>
        <p className={CAPTION}>Allow these, otherwise {retries ? "retry" : "abort"}</p>
        <ChipRow
          items={rule.allowedTools}
          most={6}
          empty="No tools"
          chip={(entry) => <ToolChip entry={entry} names={names} />}
        />
      </div>
      <div className="flex items-center justify-end">
        <span className="mr-2 text-xs text-muted @max-2xl:hidden">{retries ? "Retry" : "Abort"}</span>
        <IconButton
          icon={ArrowUp}
          label={`Move ${name} up`}
          aria-disabled={index === 0}
          onClick={move(-1)}
          className="aria-disabled:opacity-30"
        />
        <IconButton
          icon={ArrowDown}
          label={`Move ${name} down`}
          aria-disabled={isLast}
          onClick={move(1)}
          className="aria-disabled:opacity-30"
        />
        <Menu align="end" trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />}>
          <MenuItem icon={ArrowUpToLine} onSelect={move(Number.NEGATIVE_INFINITY)}>
            Move to the top
          </MenuItem>
          <MenuItem icon={ArrowDownToLine} onSelect={move(Number.POSITIVE_INFINITY)}>
            Move to the bottom
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            danger
            icon={Trash2}
            onSelect={() => apply(removeRule(name), `Deleted the rule '${name}'.`)}
          >
            Delete
          </MenuItem>
        </Menu>
      </div>
    </div>
  );
});
