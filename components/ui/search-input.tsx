import clsx from "clsx";
import { Search } from "lucide-react";
import type { ComponentProps } from "react";
import { Input } from "./field.tsx";

export function SearchInput({ className, ...rest }: ComponentProps<typeof Input>) {
  return (
    <span className={clsx("relative flex min-w-0 items-center", className)}>
      <Search aria-hidden className="pointer-events-none absolute left-2.5 text-muted" />
      <Input type="search" className="w-full pl-8" {...rest} />
    </span>
  );
}
