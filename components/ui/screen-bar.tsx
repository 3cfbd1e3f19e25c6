import { ArrowLeft } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { ButtonLink } from "./button.tsx";
import { Segmented } from "./segmented.tsx";

type ScreenBarProps = {
  title: ReactNode;
  /** For a screen that the top bar does not list, where it was opened from. */
  back?: { label: string; href: string };
  /** Beside the title, such as the switch between the screen's views. */
  beside?: ReactNode;
  /** The screen's actions, as small buttons. They take a second line where there is no room. */
  children?: ReactNode;
};

export function ViewSwitch<View extends string>(
  props: Pick<ComponentProps<typeof Segmented<View>>, "options" | "value" | "onChange">,
) {
  return <Segmented hideLabel label="View" {...props} />;
}

/** The bar at the top of a screen. */
export function ScreenBar({ title, back, beside, children }: ScreenBarProps) {
  return (
    <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-3 gap-y-1.5 border-b bg-surface px-4 py-1.5">
      <div className="mr-auto flex min-h-7 max-w-full items-center gap-3">
        {back && (
          <ButtonLink small variant="ghost" icon={ArrowLeft} href={back.href} className="-mr-1 -ml-2">
            {back.label}
          </ButtonLink>
        )}
        <h1 className="truncate font-semibold">{title}</h1>
        {beside}
      </div>
      <div className="flex flex-wrap items-center gap-1.5 empty:hidden">{children}</div>
    </div>
  );
}
