import { FileSearch, GraduationCap, SlidersHorizontal } from "lucide-react";
import { hrefIn } from "../data/current-workspace.ts";
import { ScreenLink } from "../shell/screen-link.tsx";

const JOBS = [
  {
    path: "/tune",
    icon: SlidersHorizontal,
    name: "Tune",
    gist: "Drag a threshold, and see which cases flip",
  },
  { path: "/learn", icon: GraduationCap, name: "Teach", gist: "Short lessons, and your own from any run" },
  { path: "/insights", icon: FileSearch, name: "Bring your log", gist: "See what your agent gets wrong" },
];

/** What people come to do, besides the demo that the Playground is. */
export function Jobs({ workspaceId }: { workspaceId: string }) {
  return (
    <nav aria-label="Jobs" className="grid grid-cols-[1fr_1fr_auto] gap-2 @lg:grid-cols-3">
      {JOBS.map(({ path, icon: Icon, name, gist }) => (
        <ScreenLink
          key={path}
          href={hrefIn(workspaceId, path)}
          className="flex flex-col gap-1 rounded-xl border bg-surface p-3 hover:border-accent @lg:p-4"
        >
          <span className="flex items-center gap-2 font-semibold @lg:text-base">
            <Icon aria-hidden className="size-4 text-accent" />
            {name}
          </span>
          <span className="text-xs text-muted @max-lg:sr-only">{gist}</span>
        </ScreenLink>
      ))}
    </nav>
  );
}
