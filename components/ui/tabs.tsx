import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

type TabsProps<Value extends string> = {
  label: string;
  tabs: Partial<Record<Value, ReactNode>>;
  value: Value;
  onChange(value: Value): void;
  /** The chosen tab's content. */
  children: ReactNode;
};

export function Tabs<Value extends string>({ label, tabs, value, onChange, children }: TabsProps<Value>) {
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className="flex min-h-0 flex-1 flex-col"
    >
      <Radix.List
        aria-label={label}
        className="flex shrink-0 overflow-x-auto px-2 shadow-[inset_0_-1px_var(--color-line)]"
      >
        {(Object.keys(tabs) as Value[]).map((tab) => (
          <Radix.Trigger
            key={tab}
            value={tab}
            className="flex h-9 items-center gap-1.5 border-b-2 border-transparent px-2 font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {tabs[tab]}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content
        value={value}
        className="relative flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2"
      >
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
