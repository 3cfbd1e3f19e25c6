import { Check, ChevronDown, Repeat, Zap, ZapOff } from "lucide-react";
import type { Fault } from "@/lib/events/model.ts";
import { FAULT_KINDS, FAULT_LABELS, type FaultKind } from "@/lib/events/vocabulary.ts";
import { LIMITS } from "@/lib/validator/limits.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";

const EFFECTS: Record<FaultKind, string> = {
  typo: "misspells the name",
  namespace: "adds a prefix",
  synonym: "rewords the name",
  invented: "makes up a name",
  "leaked-token": "adds template markup",
  "wrong-tool": "swaps in another tool",
  "bad-arguments": "breaks the schema",
  "broken-json": "cuts the arguments off",
  "sloppy-json": "a slip that can be repaired",
  "leaked-call": "writes the call as markup",
};

/** Chooses how the model's next call is damaged. */
export function FaultMenu({
  fault,
  onChange,
}: {
  fault: Fault | undefined;
  onChange(fault: Fault | undefined): void;
}) {
  const label = fault
    ? `Fault: ${FAULT_LABELS[fault.kind]}${fault.times ? ", always" : ""}`
    : "Inject a fault";
  return (
    <Menu
      trigger={
        <Button small variant="ghost" icon={Zap} className={fault && "bg-warn-soft text-warn!"}>
          {label}
          <ChevronDown aria-hidden />
        </Button>
      }
    >
      <MenuItem icon={fault ? ZapOff : Check} onSelect={() => onChange(undefined)}>
        No fault
      </MenuItem>
      <MenuSeparator />
      {FAULT_KINDS.map((kind) => (
        <MenuItem
          key={kind}
          icon={kind === fault?.kind ? Check : Zap}
          detail={EFFECTS[kind]}
          onSelect={() => onChange({ kind, times: fault?.times })}
        >
          {FAULT_LABELS[kind]}
        </MenuItem>
      ))}
      {fault && (
        <>
          <MenuSeparator />
          <MenuItem
            icon={fault.times ? Check : Repeat}
            detail="to exhaust the retries"
            onSelect={() => onChange({ ...fault, times: fault.times ? undefined : LIMITS.steps })}
          >
            Damage every attempt
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
