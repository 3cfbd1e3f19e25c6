import { type ComponentProps, useState } from "react";
import { Input } from "../../ui/field.tsx";

type ValidatedInputProps = Omit<ComponentProps<typeof Input>, "onChange" | "value"> & {
  value: string;
  /** Why a text is refused, if it is. */
  check(text: string): string | undefined;
  onText(text: string): void;
};

/** `before` is the value when the typing began. */
type Typed = { text: string; before: string; error: string | undefined };

/**
 * An input whose text may be refused. The value then returns to what it was before the typing, so a refused
 * `city` does not leave `cit`. The text stays with its error, and blocks saving, until it is mended or Escape.
 */
export function ValidatedInput({ value, check, onText, className, ...rest }: ValidatedInputProps) {
  const [held, setHeld] = useState<Typed>();
  // Refused text is dropped when the input comes to stand for another value.
  const typed = held?.error && held.before !== value ? undefined : held;

  function type(text: string): void {
    const before = typed?.before ?? value;
    const error = text === before ? undefined : check(text);
    setHeld({ text, before, error });
    if (!error) onText(text);
    else if (value !== before) onText(before);
  }

  return (
    <span className={`flex min-w-0 flex-col gap-1 ${className ?? ""}`}>
      <Input
        mono
        {...rest}
        value={typed?.text ?? value}
        aria-invalid={typed?.error !== undefined}
        data-refused={typed?.error}
        onChange={({ target }) => type(target.value)}
        onKeyDown={({ key }) => key === "Escape" && setHeld(undefined)}
        onBlur={() => !typed?.error && setHeld(undefined)}
      />
      {typed?.error && (
        <span role="alert" className="text-xs text-bad">
          {typed.error}
        </span>
      )}
    </span>
  );
}
