import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { CaseInput } from "@/lib/tuning/lab/scoring.ts";
import { closestRule, textsToEmbed } from "@/lib/validator/intents/scores.ts";
import { hasExamples, type MessageScores } from "@/lib/workspace/message-scores.ts";
import { useVectors } from "../../data/embeddings.ts";
import { IntentScores } from "../../timeline/intent-scores.tsx";
import { InventedValues } from "../../timeline/invented-values.tsx";
import { Feedback, RejectionDetail } from "../../timeline/rejection-detail.tsx";
import { ErrorNotice, Notice } from "../../ui/notice.tsx";
import { Section } from "../../ui/section.tsx";
import { Loading } from "../../ui/spinner.tsx";
import { ScoresPlaceholder } from "./scoring-status.tsx";
import type { Lab } from "./use-lab.ts";

/** A case's candidates under the policy being tried. A name or a value has their reasons too, and the exact feedback. */
export function CaseExplanation({ lab, probe }: { lab: Lab; probe: CaseInput }) {
  const { scoring, draft, workspace, lacksVectors } = lab;
  const needsVectors =
    Boolean(probe.isMessage) && draft.intentMatcher === "meaning" && hasExamples(workspace.intents);
  const texts = useMemo(() => textsToEmbed([probe.called]), [probe.called]);
  const { vectors, error } = useVectors(workspace.id, texts, needsVectors && !lacksVectors);
  const { data } = useQuery({
    queryKey: ["explanation", scoring.id, probe, draft],
    queryFn: async () => ({ called: probe.called, ...(await scoring.explain(probe, draft, vectors)) }),
    enabled: !needsVectors || vectors !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  if (lacksVectors) return <ScoresPlaceholder lab={lab} label="Scoring" />;
  if (error) return <ErrorNotice error={error} />;
  if (!data) return <Loading label="Scoring" />;
  if ("scores" in data) return <MessageExplanation {...data} threshold={draft.exampleThreshold} />;
  if ("invented" in data) {
    return (
      <>
        <Feedback text={data.feedback} />
        <InventedValues invented={[data.invented]} feedback={data.feedback} />
      </>
    );
  }
  return "exists" in data ? (
    <Notice tone="ok">This is a real tool's name, so it passes the name gate.</Notice>
  ) : (
    <RejectionDetail {...data} />
  );
}

function MessageExplanation({ decided, scores, threshold }: MessageScores & { threshold: number }) {
  const winner = decided ? undefined : closestRule(scores, threshold);
  return (
    <>
      {decided && (
        <Notice>
          It gets <code>{decided.name}</code>, whose keyword or pattern{" "}
          <code className="wrap-anywhere">{decided.pattern}</code> matches. The line does not move it.
        </Notice>
      )}
      {scores.length > 0 ? (
        <Section title="Closest rules">
          <IntentScores scores={scores} threshold={threshold} winner={winner} />
        </Section>
      ) : (
        !decided && (
          <Notice>No keyword or pattern matches, and there is no example to compare it with.</Notice>
        )
      )}
    </>
  );
}
