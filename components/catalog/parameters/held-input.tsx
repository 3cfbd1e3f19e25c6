import { type ComponentProps, useState } from "react";
import { Input } from "../../ui/field.tsx";

type HeldInputProps = Omit<ComponentProps<typeof Input>, "onChange" | "value"> & {
  value: string;
  /** Takes the text, or says why it cannot. */
  onText(text: string): string | undefined;
};

/** An input for a value that cannot take every text. What is typed stays in view until the focus leaves. */
export function HeldInput({ value, onText, className, ...rest }: HeldInputProps) {
  const [held, setHeld] = useState<{ text: string; error: string | undefined }>();
  return (
    <span className={`flex min-w-0 flex-col gap-1 ${className ?? ""}`}>
      <Input
        mono
        {...rest}
        value={held?.text ?? value}
        aria-invalid={held?.error !== undefined}
        onChange={({ target }) => setHeld({ text: target.value, error: onText(target.value) })}
        onBlur={() => setHeld(undefined)}
      />
      {held?.error && (
        <span role="alert" className="text-xs text-bad">
          {held.error}
        </span>
      )}
    </span>
  );
}
