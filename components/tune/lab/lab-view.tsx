import clsx from "clsx";
import { FlaskConical, PanelRight, SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import type { StoredWorkspace } from "@/lib/contract/replies.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { ChangeNotice } from "../../rules/change-notice.tsx";
import { Button } from "../../ui/button.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Notice } from "../../ui/notice.tsx";
import { QueryFallback } from "../../ui/query-fallback.tsx";
import { SidePanel } from "../../ui/side-panel.tsx";
import { useMediaQuery } from "../../ui/use-media-query.ts";
import { TuneBar } from "../tune-bar.tsx";
import { BoostMap } from "./boost-map.tsx";
import { type ChartProps, urlStateFor } from "./case-filter.ts";
import { ConfusionChart } from "./confusion-chart.tsx";
import { Controls } from "./controls.tsx";
import { Distribution } from "./distribution.tsx";
import { DraftActions } from "./draft-actions.tsx";
import { IntentNotices, NoMessages } from "./intent-notices.tsx";
import { KindChart } from "./kind-chart.tsx";
import { OutcomeCounts } from "./outcome-counts.tsx";
import { OutcomeCurves } from "./outcome-curves.tsx";
import { ScoresPlaceholder, ScoringStatus } from "./scoring-status.tsx";
import { SideTabs } from "./side-tabs.tsx";
import { SkipRender } from "./skip-render.tsx";
import { TradeOffs } from "./trade-offs.tsx";
import { isScored, type Lab, useLab } from "./use-lab.ts";
import { type LabCases, useLabCases } from "./use-lab-cases.ts";

type Props = { workspace: StoredWorkspace };

export function LabView(props: Props) {
  const { labCases, query } = useLabCases(props.workspace);
  return labCases ? (
    <LoadedLab {...props} labCases={labCases} />
  ) : (
    <>
      <TuneBar view="lab" />
      <QueryFallback query={query} label="Loading the cases" />
    </>
  );
}

function LoadedLab({ workspace, labCases }: Props & { labCases: LabCases }) {
  const lab = useLab(workspace, labCases);
  const areControlsDocked = useMediaQuery("(min-width: 60rem)");
  const areDetailsDocked = useMediaQuery("(min-width: 78rem)");
  const hasOpenCase = useUrlState("case") !== undefined;
  const [sheet, setSheet] = useState<"controls" | "details" | undefined>(hasOpenCase ? "details" : undefined);
  const closeSheet = (): void => setSheet(undefined);

  const show: ChartProps["onPick"] = (pick, settings = lab.draft) => {
    lab.commit(settings, "push", urlStateFor(pick));
    if (!areDetailsDocked) setSheet("details");
  };

  return (
    <>
      <SkipRender when={lab.isSliding}>
        <TuneBar view="lab">
          {!areControlsDocked && (
            <Button small icon={SlidersHorizontal} onClick={() => setSheet("controls")}>
              Settings
            </Button>
          )}
          {!areDetailsDocked && (
            <Button small icon={PanelRight} onClick={() => setSheet("details")}>
              Details
            </Button>
          )}
        </TuneBar>
      </SkipRender>
      <div className="flex min-h-0 flex-1">
        <SidePanel
          title="Settings"
          hideTitle
          isDocked={areControlsDocked}
          isOpen={sheet === "controls"}
          onClose={closeSheet}
          className="w-64 border-r"
        >
          <Controls lab={lab} />
        </SidePanel>
        <div className="flex min-w-0 flex-1 flex-col">
          <div className="relative flex min-h-0 flex-1 flex-col">
            <div className="@container relative flex flex-1 flex-col overflow-y-auto">
              {lab.subject === "intents" && lab.places.length > 0 && <IntentNotices lab={lab} />}
              <Charts lab={lab} onPick={show} />
            </div>
            <ScoringStatus lab={lab} />
            <ChangeNotice changes={lab.ruleChanges} />
          </div>
          <DraftActions lab={lab} />
        </div>
        <SidePanel
          title="Details"
          hideTitle
          isDocked={areDetailsDocked}
          isOpen={sheet === "details"}
          onClose={closeSheet}
          className="w-[clamp(22rem,26vw,34rem)] border-l"
        >
          <SideTabs lab={lab} />
        </SidePanel>
      </div>
    </>
  );
}

function Charts({ lab, onPick }: { lab: Lab; onPick: ChartProps["onPick"] }) {
  if (lab.places.length === 0) {
    if (lab.subject === "intents" && lab.sizes.own + lab.sizes.examples === 0)
      return <NoMessages lab={lab} />;
    const showAll = (
      <Button onClick={() => setUrlState({ sets: null, intent: null })}>Show every case</Button>
    );
    return (
      <EmptyState icon={FlaskConical} title="No cases to show" action={showAll}>
        {lab.scope
          ? `None of the chosen cases was made under the intent ${lab.scope}. Keep a rejection from such a run, or add one under Cases.`
          : "The chosen sets are empty. Choose another, or add cases of your own."}
      </EmptyState>
    );
  }
  if (!isScored(lab)) return <ScoresPlaceholder lab={lab} label="Waiting for the scores" />;
  const props = { lab, onPick };
  return (
    <div
      aria-busy={lab.isStale}
      className={clsx(
        "mx-auto flex w-full max-w-6xl flex-col gap-3 p-4 transition-opacity",
        lab.isStale && "opacity-60 delay-150",
      )}
    >
      {lab.whyMute && (
        <Notice tone="warn">
          The model is sent no suggestions, because {lab.whyMute}. Every case counts as silent, whatever the
          threshold.
          {lab.draft.maxSuggestions > 0 && " Change that in the Playground's policy panel."}
        </Notice>
      )}
      <OutcomeCounts {...props} />
      <Distribution {...props} />
      {lab.subject === "intents" && <ConfusionChart {...props} />}
      {lab.scorer === "sequence" && !lab.whyMute && <BoostMap {...props} />}
      <div className={clsx("grid gap-3", !lab.whyMute && "@xl:grid-cols-2")}>
        <OutcomeCurves {...props} />
        {!lab.whyMute && <TradeOffs {...props} />}
      </div>
      {/* Many intents change places at each step of a drag, which costs more than a frame. */}
      <SkipRender when={lab.isSliding && lab.subject === "intents" && lab.summary.byKind.size > 20}>
        <KindChart {...props} />
      </SkipRender>
    </div>
  );
}
