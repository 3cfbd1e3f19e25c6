import { ChevronDown, X } from "lucide-react";
import { formatCount } from "@/lib/base/text.ts";
import type { Log } from "@/lib/contract/insights.ts";
import type { Insights } from "@/lib/insights/schema.ts";
import { Button } from "../../ui/button.tsx";
import { Chip } from "../../ui/chip.tsx";
import { Menu, MenuItem } from "../../ui/menu.tsx";
import { describeFilter, nameOrNone, SOURCE_LABELS } from "../labels.ts";
import { type FilterKey, type Narrowing, setNarrowing } from "../place.ts";

const HOUR_MS = 3_600_000;
const RECENT_HOURS = { "Last 24 hours": 24, "Last 7 days": 7 * 24, "Last 30 days": 30 * 24 };
/** Any other is chosen from its row in a table, or from the list of logs. */
const MOST_CHOICES = 200;

type Choice = { label: string; calls?: number; narrowing: Narrowing };

/** `all` is unfiltered, so that one choice does not take the others away. */
type Props = { narrowing: Narrowing; all: Insights; logs: readonly Log[] };

export function FilterMenus({ narrowing, all, logs }: Props) {
  const thisHour = Math.floor(Date.now() / HOUR_MS);
  const menus: Record<string, Choice[]> = {
    Source: all.sources.map(({ source, calls }) => ({
      label: SOURCE_LABELS[source],
      calls,
      narrowing: { source },
    })),
    Log: logs.map(({ id, name, calls }) => ({ label: name, calls, narrowing: { log: id } })),
    Model: all.models.map(({ model, calls }) => ({ label: model, calls, narrowing: { model } })),
    Tool: all.tools.map(({ tool, calls }) => ({ label: nameOrNone(tool), calls, narrowing: { tool } })),
    Time: Object.entries(all.periods.length > 0 ? RECENT_HOURS : {}).map(([label, hours]) => ({
      label,
      narrowing: { from: (thisHour - hours) * HOUR_MS, to: undefined },
    })),
  };
  return (
    <search className="flex flex-wrap items-center gap-1.5">
      {Object.entries(menus)
        .filter(([, choices]) => choices.length > 1)
        .map(([name, choices]) => (
          <Menu
            key={name}
            align="end"
            trigger={
              <Button small>
                {name}
                <ChevronDown aria-hidden className="text-muted" />
              </Button>
            }
          >
            {choices.slice(0, MOST_CHOICES).map((choice, index) => (
              <MenuItem
                key={index}
                detail={choice.calls !== undefined && formatCount(choice.calls)}
                onSelect={() => setNarrowing({ ...narrowing, ...choice.narrowing })}
              >
                {choice.label}
              </MenuItem>
            ))}
          </Menu>
        ))}
    </search>
  );
}

export function FilterChips({ narrowing, all: { problems }, logs }: Props) {
  const chosen = Object.entries(narrowing) as [FilterKey, string | number][];
  if (chosen.length === 0) return null;
  return (
    <div className="flex w-full flex-wrap items-center gap-1.5">
      <span className="text-xs text-muted">Only</span>
      {chosen.map(([key, value]) => (
        <Chip
          key={key}
          tone="accent"
          text={describeFilter(key, value, { logs, problems })}
          onRemove={() => setNarrowing({ ...narrowing, [key]: undefined })}
        />
      ))}
      <Button small variant="ghost" icon={X} onClick={() => setNarrowing({})}>
        Clear the filters
      </Button>
    </div>
  );
}
