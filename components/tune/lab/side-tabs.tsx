import { ArrowLeftRight, SearchX, X } from "lucide-react";
import { useState } from "react";
import { plural } from "@/lib/base/text.ts";
import { TRAITS } from "@/lib/tuning/lab/subjects.ts";
import { setUrlState, useUrlState } from "../../data/use-url-state.ts";
import { Badge } from "../../ui/badge.tsx";
import { IconButton } from "../../ui/button.tsx";
import { Count } from "../../ui/count.tsx";
import { EmptyState } from "../../ui/empty-state.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { type AutoTuneReport, AutoTuneTab } from "./auto-tune-tab.tsx";
import { ScoredCaseDetail } from "./case-detail.tsx";
import { describeFilter, placesMatching, urlStateFor, useCaseFilter } from "./case-filter.ts";
import { ScoredCaseList } from "./case-list.tsx";
import { ProbeTab } from "./probe-tab.tsx";
import { ScoresPlaceholder } from "./scoring-status.tsx";
import { isScored, type Lab, type ScoredLab } from "./use-lab.ts";

const PANELS = ["flips", "cases", "probe", "auto"] as const;

/** What lies behind the charts: the cases that flipped or were picked, a probe, and auto-tune. */
export function SideTabs({ lab }: { lab: Lab }) {
  const asked = useUrlState("panel");
  const panel = PANELS.find((each) => each === asked) ?? "flips";
  const flips = lab.summary?.flips ?? [];
  // Kept here, so that the report survives a switch to the Cases tab.
  const [report, setReport] = useState<AutoTuneReport>();
  const tabs = {
    flips: (
      <>
        Flipped <Count of={flips.length} />
      </>
    ),
    cases: "Browse",
    probe: "Probe",
    auto: "Auto-tune",
  };

  function content() {
    if (panel === "probe") return <ProbeTab lab={lab} />;
    if (!isScored(lab)) return <ScoresPlaceholder lab={lab} label="Waiting for the scores" />;
    if (panel === "auto") return <AutoTuneTab lab={lab} report={report} onReport={setReport} />;
    return <CasesTab key={panel} lab={lab} showsFlips={panel === "flips"} />;
  }

  return (
    <Tabs
      label="Details"
      tabs={tabs}
      value={panel}
      onChange={(next) => setUrlState({ panel: next, case: null })}
    >
      {content()}
    </Tabs>
  );
}

function CasesTab({ lab, showsFlips }: { lab: ScoredLab; showsFlips: boolean }) {
  const pick = useCaseFilter();
  const { item } = TRAITS[lab.subject];
  const openId = useUrlState("case");
  const places = showsFlips ? lab.summary.flips : placesMatching(pick, lab);
  const open = openId === undefined ? -1 : lab.cases.findIndex(({ id }) => id === openId);
  const [lastOpen, setLastOpen] = useState<number>();
  if (open >= 0 && open !== lastOpen) setLastOpen(open);
  if (open >= 0) return <ScoredCaseDetail lab={lab} place={open} among={places} />;

  if (showsFlips) {
    if (places.length > 0)
      return <ScoredCaseList lab={lab} label="Flipped cases" places={places} returnTo={lastOpen} />;
    return (
      <EmptyState icon={ArrowLeftRight} title={`No ${item} has flipped`}>
        Drag the line or change a setting. Those that then end differently than under the saved policy are
        listed here.
      </EmptyState>
    );
  }
  const conditions = describeFilter(pick, lab.subject);
  return (
    <>
      <div className="flex min-h-10 shrink-0 flex-wrap items-center gap-1.5 border-b py-1 pr-2 pl-4 text-xs">
        <span className="mr-auto font-medium">{plural(places.length, item)}</span>
        {conditions.map((condition) => (
          <Badge key={condition} tone="accent">
            {condition}
          </Badge>
        ))}
        {conditions.length > 0 && (
          <IconButton icon={X} label="Show all cases" onClick={() => setUrlState(urlStateFor({}))} />
        )}
      </div>
      {places.length > 0 ? (
        <ScoredCaseList lab={lab} label="Picked cases" places={places} returnTo={lastOpen} />
      ) : (
        <EmptyState icon={SearchX} title={`No such ${item}`}>
          With these settings, no {item} is of this sort. Click another mark.
        </EmptyState>
      )}
    </>
  );
}
