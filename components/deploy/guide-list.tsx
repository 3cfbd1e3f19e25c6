import type { ReactNode } from "react";

export function Guide({ children }: { children: ReactNode }) {
  return (
    <ol className="flex max-w-4xl min-w-0 flex-col divide-y rounded-xl border bg-surface [counter-reset:step]">
      {children}
    </ol>
  );
}

export function GuideItem({ title, children }: { title: string; children: ReactNode }) {
  return (
    <li className="flex flex-col gap-3 p-4 [counter-increment:step]">
      <h2 className="flex items-center gap-2 font-semibold before:grid before:size-5 before:shrink-0 before:place-items-center before:rounded-full before:bg-sunken before:text-xs before:text-muted before:content-[counter(step)]">
        {title}
      </h2>
      {children}
    </li>
  );
}
