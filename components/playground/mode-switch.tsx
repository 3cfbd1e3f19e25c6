import { ChevronDown } from "lucide-react";
import { MODES, type ModeName } from "@/lib/events/vocabulary.ts";
import { MODE_LOOKS } from "../modes/modes.ts";
import { Button } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";

export function ModeSwitch({ mode, onChange }: { mode: ModeName; onChange(mode: ModeName): void }) {
  const { label, icon } = MODE_LOOKS[mode];
  const trigger = (
    <Button small variant="ghost" icon={icon} aria-label={`Mode: ${label}`} className="mr-auto -ml-2">
      {label} <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {MODES.map((each) => (
        <MenuItem
          key={each}
          icon={MODE_LOOKS[each].icon}
          detail={MODE_LOOKS[each].gist}
          onSelect={() => each !== mode && onChange(each)}
        >
          {MODE_LOOKS[each].label}
        </MenuItem>
      ))}
    </Menu>
  );
}
