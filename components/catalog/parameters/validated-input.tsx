import { type ComponentProps, useState } from "react";
import { Input } from "../../ui/field.tsx";

type ValidatedInputProps = Omit<ComponentProps<typeof Input>, "onChange" | "value"> & {
  value: string;
  /** Applies the text, or returns an error message. */
  onText(text: string): string | undefined;
};

/** An input whose text may be refused. Refused text stays, with its error, until the focus leaves. */
export function ValidatedInput({ value, onText, className, ...rest }: ValidatedInputProps) {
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
