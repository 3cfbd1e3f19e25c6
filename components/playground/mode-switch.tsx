import { MODES, type ModeName } from "@/lib/events/vocabulary.ts";
import { MODE_LOOKS } from "../modes/modes.ts";
import { Select } from "../ui/field.tsx";
import { Segmented } from "../ui/segmented.tsx";
import { useMediaQuery } from "../ui/use-media-query.ts";

const LABELS = Object.fromEntries(MODES.map((mode) => [mode, MODE_LOOKS[mode].label])) as Record<
  ModeName,
  string
>;

export function ModeSwitch({ mode, onChange }: { mode: ModeName; onChange(mode: ModeName): void }) {
  const hasRoom = useMediaQuery("(min-width: 36rem)");
  if (hasRoom)
    return (
      <Segmented
        hideLabel
        label="Mode"
        options={LABELS}
        value={mode}
        onChange={onChange}
        className="mr-auto"
      />
    );
  return (
    <Select
      aria-label="Mode"
      value={mode}
      onChange={(event) => onChange(event.target.value as ModeName)}
      className="mr-auto"
    >
      {MODES.map((each) => (
        <option key={each} value={each}>
          {LABELS[each]}
        </option>
      ))}
    </Select>
  );
}
