import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import { Spinner } from "./spinner.tsx";

const VARIANTS = {
  primary: "bg-accent text-on-accent hover:opacity-90",
  secondary: "border bg-surface hover:border-line-strong hover:bg-sunken",
  ghost: "text-muted hover:bg-sunken hover:text-ink",
  danger: "border border-bad/40 bg-bad-soft text-bad hover:border-bad",
};

const BASE =
  "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:pointer-events-none disabled:opacity-50";

type Look = { variant?: keyof typeof VARIANTS; small?: boolean; icon?: LucideIcon };

function classesOf({ variant = "secondary", small }: Look): string {
  return clsx(BASE, VARIANTS[variant], small ? "h-7 px-2 text-xs" : "h-8 px-3 text-sm");
}

export function Button(props: Look & ComponentProps<"button"> & { busy?: boolean }) {
  const { variant, small, icon: Icon, busy, disabled, className, children, ...rest } = props;
  return (
    <button type="button" disabled={disabled || busy} className={clsx(classesOf(props), className)} {...rest}>
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function ButtonLink(props: Look & ComponentProps<typeof Link>) {
  const { variant, small, icon: Icon, className, children, ...rest } = props;
  return (
    <Link className={clsx(classesOf(props), className)} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, className, ...rest }: IconButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, VARIANTS.ghost, "size-7", className)}
      {...rest}
    >
      <Icon aria-hidden />
    </button>
  );
}
