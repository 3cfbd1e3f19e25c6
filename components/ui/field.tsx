import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

const CONTROL =
  "min-w-0 rounded-md border bg-surface px-2.5 text-sm text-ink placeholder:text-muted/80 hover:border-line-strong focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-bad";

type Mono = { mono?: boolean };

const monoProps = { spellCheck: false, autoCapitalize: "off", autoCorrect: "off", autoComplete: "off" };

export function Input({ mono, className, ...rest }: ComponentProps<"input"> & Mono) {
  return (
    <input
      className={clsx(CONTROL, "h-8", mono && "font-mono", className)}
      {...(mono && monoProps)}
      {...rest}
    />
  );
}

export function Textarea({ mono, className, ...rest }: ComponentProps<"textarea"> & Mono) {
  const classes = clsx(
    CONTROL,
    "field-sizing-content max-h-80 min-h-16 py-1.5",
    mono && "font-mono text-xs leading-5",
    className,
  );
  return <textarea className={classes} {...(mono && monoProps)} {...rest} />;
}

export function Select({ className, ...rest }: ComponentProps<"select">) {
  return (
    <span className={clsx("relative inline-flex min-w-0 items-center", className)}>
      <select className={clsx(CONTROL, "h-8 w-full appearance-none truncate pr-7")} {...rest} />
      <ChevronDown aria-hidden className="pointer-events-none absolute right-2 text-muted" />
    </span>
  );
}

type ControlProps = { id: string; "aria-describedby"?: string; "aria-invalid"?: true };

type FieldProps = {
  label: string;
  hint?: ReactNode;
  error?: string;
  className?: string;
  /** Renders the control, given the props that tie it to its label and its hint. */
  children(control: ControlProps): ReactNode;
};

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1", className)}>
      <label htmlFor={id} className="text-xs font-medium">
        {label}
      </label>
      {children({
        id,
        "aria-describedby": note ? `${id}-note` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={clsx("text-xs wrap-anywhere", error ? "text-bad" : "text-muted")}>
          {note}
        </p>
      )}
    </div>
  );
}
