"use client";

import { Maximize } from "lucide-react";
import { useParams } from "next/navigation";
import { useCallback, useRef, useState } from "react";
import { hrefIn } from "../data/current-workspace.ts";
import { setUrlState, useUrlState } from "../data/use-url-state.ts";
import { Button } from "../ui/button.tsx";
import { InlineCode } from "../ui/inline-code.tsx";
import { QueryFallback } from "../ui/query-fallback.tsx";
import { ScreenBar } from "../ui/screen-bar.tsx";
import { Replay } from "./replay.tsx";
import { useRunEvents } from "./use-run-events.ts";

/** A run replayed for a room: the wider the screen, the larger the type. */
export function PresenterScreen() {
  const { id } = useParams<{ id: string }>();
  const query = useRunEvents(id);
  const stage = useRef<HTMLDivElement>(null);
  // The address is read back too late for a quick second key, so it only follows.
  const [position, setPosition] = useState((Math.trunc(Number(useUrlState("beat"))) || 1) - 1);
  const move = useCallback((next: number) => {
    setPosition(next);
    setUrlState({ beat: next > 0 ? String(next + 1) : null });
  }, []);
  const back = hrefIn(useUrlState("w"), `/runs/${id}`);

  return (
    <>
      <ScreenBar
        back={{ label: "Timeline", href: back }}
        title={<InlineCode text={query.data?.title ?? "Replay"} />}
      >
        <p className="mr-1.5 text-xs whitespace-nowrap text-muted max-md:hidden">
          ← → to step, space to play
        </p>
        <Button
          small
          icon={Maximize}
          className="max-md:hidden"
          onClick={() => stage.current?.requestFullscreen().then(() => stage.current?.focus())}
        >
          Full screen
        </Button>
      </ScreenBar>
      <div ref={stage} tabIndex={-1} className="flex min-h-0 flex-1 flex-col bg-canvas outline-none">
        {query.data ? (
          <Replay
            events={query.data.events}
            position={position}
            onMove={move}
            className="flex-1 lg:[zoom:1.2] xl:[zoom:1.4] min-[112rem]:[zoom:1.8]"
          />
        ) : (
          <QueryFallback query={query} label="Loading the run" />
        )}
      </div>
    </>
  );
}
