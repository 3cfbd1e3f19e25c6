import { Monitor, Moon, Sun } from "lucide-react";
import { useStoredState } from "../data/use-stored-state.ts";
import { IconButton } from "../ui/button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import type { Theme } from "./theme.ts";

const CHOICES = [
  { theme: undefined, label: "System", icon: Monitor },
  { theme: "light", label: "Light", icon: Sun },
  { theme: "dark", label: "Dark", icon: Moon },
] as const;

export function ThemeMenu() {
  const [current, store] = useStoredState<Theme>("local", "theme");

  function choose(theme: Theme | undefined): void {
    store(theme);
    document.documentElement.dataset.theme = theme ?? "";
  }

  const { icon } = CHOICES.find(({ theme }) => theme === current) ?? CHOICES[0];
  return (
    <Menu align="end" trigger={<IconButton icon={icon} label="Theme" />}>
      {CHOICES.map(({ theme, label, icon }) => (
        <MenuItem
          key={label}
          icon={icon}
          detail={theme === current && "current"}
          onSelect={() => choose(theme)}
        >
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}
