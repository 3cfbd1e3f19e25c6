"use client";

import { usePathname } from "next/navigation";
import { hrefIn, useCurrentWorkspace } from "../data/current-workspace.ts";
import { usePlaygroundHref } from "../data/playground-place.ts";
import { Logo } from "./logo.tsx";
import { ScreenLink } from "./screen-link.tsx";
import { SignOutButton } from "./sign-out-button.tsx";
import { ThemeMenu } from "./theme-menu.tsx";
import { WaitingCount } from "./waiting-count.tsx";
import { WorkspaceMenu } from "./workspace-menu.tsx";

const SCREENS = [
  { path: "/", label: "Playground" },
  { path: "/catalog", label: "Catalog" },
  { path: "/rules", label: "Rules" },
  { path: "/tune", label: "Tune" },
  { path: "/compare", label: "Compare" },
  { path: "/insights", label: "Insights" },
  { path: "/runs", label: "Runs" },
  { path: "/deploy", label: "Deploy" },
  { path: "/learn", label: "Learn" },
];

export function TopBar() {
  const section = `/${usePathname().split("/")[1]}`;
  const workspaceId = useCurrentWorkspace()?.id;
  const playground = usePlaygroundHref(workspaceId);
  return (
    <header className="flex shrink-0 flex-wrap items-center gap-x-2 border-b bg-surface px-4">
      <div className="flex h-12 min-w-0 flex-1 items-center gap-2 lg:min-w-61 lg:flex-none">
        <ScreenLink href={playground} className="rounded">
          <Logo />
        </ScreenLink>
        <span aria-hidden className="ml-1 h-5 rotate-12 border-l border-line-strong" />
        <WorkspaceMenu />
      </div>
      <nav
        aria-label="Screens"
        className="order-last -mx-2.5 flex w-[calc(100%+1.25rem)] min-w-0 justify-between overflow-x-auto sm:justify-start lg:order-none lg:mx-2 lg:w-auto lg:flex-1"
      >
        {SCREENS.map(({ path, label }) => (
          <ScreenLink
            key={path}
            href={path === "/" ? playground : hrefIn(workspaceId, path)}
            aria-current={path === section ? "page" : undefined}
            className="flex h-9 items-center border-b-2 border-transparent px-0.5 pt-0.5 text-2xs font-medium min-[28rem]:text-xs sm:px-2.5 sm:text-sm text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink lg:h-12"
          >
            {label}
            {path === "/deploy" && workspaceId && <WaitingCount workspaceId={workspaceId} />}
          </ScreenLink>
        ))}
      </nav>
      <ThemeMenu />
      <SignOutButton />
    </header>
  );
}
