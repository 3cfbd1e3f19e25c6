type SelectBoxProps = {
  label: string;
  names: readonly string[];
  selected: ReadonlySet<string>;
  onChange(isSelected: boolean, isRange: boolean): void;
};

/** A checkbox for one tool or many, which shows when only some of them are selected. */
export function SelectBox({ label, names, selected, onChange }: SelectBoxProps) {
  const count = selected.size > 0 ? names.filter((name) => selected.has(name)).length : 0;
  return (
    <label className="flex w-9 shrink-0 cursor-pointer items-center justify-center self-stretch">
      <input
        type="checkbox"
        aria-label={label}
        disabled={names.length === 0}
        checked={count > 0 && count === names.length}
        ref={(box) => {
          if (box) box.indeterminate = count > 0 && count < names.length;
        }}
        onChange={({ target, nativeEvent }) =>
          onChange(target.checked, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)
        }
      />
    </label>
  );
}
