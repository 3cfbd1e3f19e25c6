import { Check as CheckIcon } from "lucide-react";
import { formatCount } from "@/lib/base/text.ts";
import type { Confusion, Pair } from "@/lib/lint/confusable.ts";
import { CHECKS, type Check } from "@/lib/lint/findings.ts";
import type { LintReport } from "@/lib/lint/lint.ts";
import type { TokenCost } from "@/lib/lint/tokens.ts";
import { Badge } from "../../ui/badge.tsx";
import { HeatMap } from "./heat-map.tsx";
import { FoldedList, LintCard } from "./lint-card.tsx";
import { ToolLink } from "./tool-link.tsx";

export function LintView({ report: { findings, confusion, tokens } }: { report: LintReport }) {
  const checks = (Object.keys(CHECKS) as Check[]).map((check) => ({
    ...CHECKS[check],
    found: findings.filter((finding) => finding.check === check),
  }));
  const passed = checks.filter(({ found }) => found.length === 0);
  const cardsOf = (wanted: string) =>
    checks
      .filter(({ found, severity }) => found.length > 0 && severity === wanted)
      .map(({ title, why, severity, found }) => (
        <LintCard
          key={title}
          title={title}
          note={why}
          badge={<Badge tone={severity === "error" ? "bad" : "warn"}>{formatCount(found.length)}</Badge>}
        >
          <FoldedList
            items={found}
            row={({ tool, message }) => (
              <li key={`${tool} ${message}`}>
                <ToolLink name={tool} />
                <p className="text-xs wrap-anywhere text-muted">{message}</p>
              </li>
            )}
          />
        </LintCard>
      ));

  return (
    <div className="mx-auto grid w-full max-w-[88rem] grid-cols-1 items-start gap-4 p-4 lg:grid-cols-2">
      <div className="flex flex-col gap-4">
        {cardsOf("error")}
        <Confusable {...confusion} />
        {cardsOf("warning")}
      </div>
      <div className="flex flex-col gap-4">
        {confusion.heatMap.names.length > 1 && (
          <LintCard
            title="Heat map"
            note="How alike the names are. Of a large catalog, it shows the names in the worst pairs."
          >
            <HeatMap {...confusion.heatMap} />
          </LintCard>
        )}
        <Cost {...tokens} />
        {passed.length > 0 && (
          <LintCard title="Passed" note="The lint looked for these, and found none.">
            <ul className="flex flex-col gap-1.5 border-t px-4 py-3 text-xs">
              {passed.map(({ title }) => (
                <li key={title} className="flex gap-2">
                  <CheckIcon aria-hidden className="mt-px text-ok" />
                  {title}
                </li>
              ))}
            </ul>
          </LintCard>
        )}
      </div>
    </div>
  );
}

function Confusable({ pairs, found, isExhaustive }: Confusion) {
  const sentences = [
    found === 0
      ? "No two names are easily taken for each other."
      : "A call to the wrong one of two real tools passes the name gate. Pairs where one reads and one writes come first.",
    !isExhaustive && "In a catalog this large, each name is compared only with its likeliest matches.",
    found > pairs.length && `The worst ${formatCount(pairs.length)} are listed.`,
  ];
  return (
    <LintCard
      title="Confusable names"
      badge={<Badge tone={found > 0 ? "warn" : "ok"}>{formatCount(found)}</Badge>}
      note={sentences.filter(Boolean).join(" ")}
    >
      <FoldedList items={pairs} row={(pair) => <PairRow key={`${pair.first} ${pair.second}`} {...pair} />} />
    </LintCard>
  );
}

function PairRow({ first, second, score, reason, isReadWrite }: Pair) {
  return (
    <li className="flex items-center gap-3">
      <div className="min-w-0 flex-1">
        <ToolLink name={first} /> <span className="px-1 text-xs text-muted">and</span>{" "}
        <ToolLink name={second} />
        <p className="text-xs text-muted">{reason}</p>
      </div>
      {isReadWrite && <Badge tone="bad">Read/write</Badge>}
      <span title="Likeness, from 0 to 1" className="font-mono text-xs">
        {score.toFixed(2)}
      </span>
    </li>
  );
}

function Cost({ total, costliest }: TokenCost) {
  const most = costliest[0]?.tokens ?? 1;
  return (
    <LintCard
      title="Token cost"
      badge={<Badge>about {formatCount(Number(total.toPrecision(2)))}</Badge>}
      note="Sent with every request to a model, and estimated from the size of the definitions. These tools cost most."
    >
      <ol className="flex flex-col gap-1 border-t px-4 py-3 empty:hidden">
        {costliest.map(({ tool, tokens }) => (
          <li key={tool} className="grid grid-cols-[1fr_1fr_3rem] items-center gap-3">
            <ToolLink name={tool} className="truncate leading-5" />
            <span
              className="h-1.5 rounded-full bg-accent/60"
              style={{ width: `${(100 * tokens) / most}%` }}
            />
            <span className="text-right font-mono text-xs">{formatCount(tokens)}</span>
          </li>
        ))}
      </ol>
    </LintCard>
  );
}
