import { Code, type LucideIcon, MessagesSquare, Target, Workflow } from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { ModeName } from "@/lib/events/vocabulary.ts";
import type { ControlsProps } from "../data/controls-props.ts";
import { type TimelineProps, TimelineRows } from "../timeline/timeline-rows.tsx";

type ModeLook = {
  label: string;
  icon: LucideIcon;
  /** A few words for the menu. */
  gist: string;
  headline: string;
  intro: string;
  placeholder: string;
  Timeline: ComponentType<TimelineProps>;
  /** The mode's options and tools, in a row above the composer. */
  Controls?: ComponentType<ControlsProps>;
};

/** How each mode shows itself. All but chat load when they are first used. */
export const MODE_LOOKS: Record<ModeName, ModeLook> = {
  chat: {
    label: "Chat",
    icon: MessagesSquare,
    gist: "A call, its feedback and a retry",
    headline: "Watch a wrong tool call get caught and corrected",
    intro:
      "Models misspell tools, invent ids and break rules. Toolgate stops the call, tells the model why, and shows you all of it.",
    placeholder: "Ask for something that needs a tool…",
    Timeline: TimelineRows,
  },
  workflow: {
    label: "Workflow",
    icon: Workflow,
    gist: "A whole plan, checked at once",
    headline: "Catch invented tools in a whole workflow at once",
    intro:
      "The model writes triggers and actions. A pre-check names every invented one before full validation begins.",
    placeholder: "Describe it: when this happens, do that…",
    Timeline: lazy(() => import("./workflow/timeline.tsx")),
    Controls: lazy(() => import("./workflow/controls.tsx")),
  },
  mission: {
    label: "Mission",
    icon: Target,
    gist: "One approved call, with no retry",
    headline: "Approve an objective, and it runs exactly once",
    intro:
      "One tool is selected, and the intent must allow it. There is no retry and no fallback, and either way there is an audit record.",
    placeholder: "State an objective…",
    Timeline: lazy(() => import("./mission/timeline.tsx")),
    Controls: lazy(() => import("./mission/controls.tsx")),
  },
  code: {
    label: "Code",
    icon: Code,
    gist: "Tools called from Python",
    headline: "Let the model find and call its tools in Python",
    intro:
      "The catalog is a tree of modules. The code runs in a locked-down worker in this tab, and its calls still meet the gates.",
    placeholder: "Ask for something to do in code…",
    Timeline: lazy(() => import("./code/timeline.tsx")),
    Controls: lazy(() => import("./code/controls.tsx")),
  },
};
