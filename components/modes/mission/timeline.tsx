import { type TimelineProps, TimelineRows } from "../../timeline/timeline-rows.tsx";

export default function Timeline(props: TimelineProps) {
  return <TimelineRows {...props} />;
}
