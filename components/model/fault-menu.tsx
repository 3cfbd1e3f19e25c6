import { Check, ChevronDown, Repeat, Zap, ZapOff } from "lucide-react";
import { LIMITS } from "@/lib/base/limits.ts";
import { FAULTS, FAULTS_BY_MODE } from "@/lib/events/faults.ts";
import type { Fault } from "@/lib/events/model.ts";
import type { ModeName } from "@/lib/events/vocabulary.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../ui/menu.tsx";

/** Chooses how the model's next proposal is damaged. */
export function FaultMenu({
  mode,
  fault,
  onChange,
}: {
  mode: ModeName;
  fault: Fault | undefined;
  onChange(fault: Fault | undefined): void;
}) {
  const label = fault
    ? `Fault: ${FAULTS[fault.kind].label}${fault.times ? ", always" : ""}`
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
      {FAULTS_BY_MODE[mode].map((kind) => (
        <MenuItem
          key={kind}
          icon={kind === fault?.kind ? Check : Zap}
          detail={FAULTS[kind].effect}
          onSelect={() => onChange({ kind, times: fault?.times })}
        >
          {FAULTS[kind].label}
        </MenuItem>
      ))}
      {fault && mode !== "mission" && (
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
