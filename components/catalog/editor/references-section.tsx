import { useMemo } from "react";
import type { Tool } from "@/lib/validator/schema.ts";
import {
  type ArgumentPlace,
  inferredRole,
  overrideAt,
  placesOf,
  type Role,
  roleOf,
} from "@/lib/validator/values/parameters.ts";
import { strayReferences } from "@/lib/workspace/references.ts";
import { Button } from "../../ui/button.tsx";
import { Chip } from "../../ui/chip.tsx";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Section } from "../../ui/section.tsx";
import { Switch } from "../../ui/switch.tsx";

type Props = { tool: Tool; onChange(references: Record<string, boolean>): void };

/** Nested parameters past this many are folded, since an imported API can have hundreds. */
const MOST_UNFOLDED = 12;

const ROLES: Record<Role, { counts: "always" | "sometimes" | "never"; why: string }> = {
  id: { counts: "always", why: "Counts, since its name or format says that it is an id." },
  sha: { counts: "always", why: "Counts, since its name says that it is a commit's hash." },
  address: { counts: "always", why: "Counts, since its name or format says that it is an email address." },
  phone: { counts: "always", why: "Counts, since its name says that it is a phone number." },
  named: { counts: "always", why: "Counts whatever it holds, since you switched it on." },
  described: { counts: "sometimes", why: "Described as an id, so it counts when its value looks like one." },
  record: { counts: "sometimes", why: "Named after a record, so it counts when its value looks like an id." },
  query: { counts: "sometimes", why: "A search: counts only when it holds an address or is a UUID." },
  unknown: {
    counts: "sometimes",
    why: "Nothing says that it is an id. Only an address, a UUID or an IBAN would count.",
  },
  none: {
    counts: "never",
    why: "Does not count: it is free text, a date, or an id that the model may choose.",
  },
};

/** Which parameters the `values` gate checks, and why. Only a choice that differs from the inference is stored. */
export function ReferencesSection({ tool, onChange }: Props) {
  const places = useMemo(() => placesOf(tool), [tool]);
  const stray = strayReferences(tool);
  if (places.length + stray.length === 0) return null;
  const isFolded = ({ keys }: ArgumentPlace): boolean => places.length > MOST_UNFOLDED && keys.length > 1;
  const folded = places.filter(isFolded);
  const list = (shown: ArgumentPlace[]) => (
    <ul className="divide-y rounded-lg border bg-surface empty:hidden">
      {shown.map((place) => (
        <ReferenceSwitch key={place.keys.join("\n")} tool={tool} place={place} onChange={onChange} />
      ))}
    </ul>
  );
  return (
    <Section title="References">
      <p className="text-xs text-muted">
        A reference names something that must exist already. The values gate rejects one that nobody in the
        conversation has given.
      </p>
      {list(places.filter((place) => !isFolded(place)))}
      {folded.length > 0 && (
        <Disclosure summary={`Nested parameters (${folded.length})`}>{list(folded)}</Disclosure>
      )}
      <div className="flex flex-wrap gap-1 empty:hidden">
        {stray.map((entry) => (
          <Chip
            key={entry}
            text={entry}
            tone="warn"
            note="no such parameter"
            onRemove={() => onChange(without(tool, entry))}
          />
        ))}
      </div>
    </Section>
  );
}

function ReferenceSwitch({ tool, place, onChange }: Props & { place: ArgumentPlace }) {
  const path = place.keys.join(".");
  const role = roleOf(tool, place);
  const { counts, why } = ROLES[role];
  const isSwitchedOff = overrideAt(tool, place.keys) === false;
  const others = without(tool, path);
  const isOnByItself = ROLES[roleOf({ ...tool, references: others }, place)].counts === "always";
  // The switch has two positions, and a parameter that sometimes counts has a third: never.
  const canReset =
    isSwitchedOff &&
    Object.hasOwn(tool.references ?? {}, path) &&
    ROLES[inferredRole(tool, place)].counts === "sometimes";

  return (
    <li className="flex items-start gap-2 px-2.5 py-2">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <Switch
          label={path}
          hint={isSwitchedOff ? "Never counts, since you switched it off." : why}
          checked={counts === "always"}
          onChange={(isOn) => onChange(isOn === isOnByItself ? others : { ...others, [path]: isOn })}
        />
      </div>
      <div className="-my-1 flex w-16 shrink-0 justify-end">
        {(counts === "sometimes" || canReset) && (
          <Button
            small
            variant="ghost"
            aria-label={canReset ? `Reset ${path}` : `Never count ${path}`}
            title={
              canReset
                ? "Count it when its value looks like a reference"
                : "Do not count it, whatever its value"
            }
            onClick={() => onChange(canReset ? others : { ...others, [path]: false })}
          >
            {canReset ? "Reset" : "Never"}
          </Button>
        )}
      </div>
    </li>
  );
}

function without({ references = {} }: Tool, entry: string): Record<string, boolean> {
  return Object.fromEntries(Object.entries(references).filter(([key]) => key !== entry));
}
