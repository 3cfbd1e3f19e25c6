import { ArrowLeftRight, TriangleAlert } from "lucide-react";
import { CHECKS } from "@/lib/lint/findings.ts";
import type { LintReport } from "@/lib/lint/lint.ts";
import { Section } from "../../ui/section.tsx";
import { ToolLink } from "./tool-link.tsx";

const MOST_RIVALS = 5;

/** What the lint says of one saved tool. Warnings about its schema are shown with the parameters. */
export function ToolFindings({ name, report }: { name: string; report: LintReport }) {
  const findings = report.findings.filter(({ tool, check }) => tool === name && check !== "schema");
  const rivals = report.confusion.pairs
    .flatMap(({ first, second }) => (first === name ? [second] : second === name ? [first] : []))
    .slice(0, MOST_RIVALS);
  if (findings.length + rivals.length === 0) return null;
  return (
    <Section title="Lint">
      <ul className="flex flex-col gap-1.5 text-xs leading-5">
        {findings.map(({ check, message }) => (
          <li key={message} className="flex gap-2 wrap-anywhere">
            <TriangleAlert
              aria-hidden
              className={`mt-[3px] ${CHECKS[check].severity === "error" ? "text-bad" : "text-warn"}`}
            />
            {message}
          </li>
        ))}
        {rivals.length > 0 && (
          <li className="flex flex-wrap items-center gap-x-2">
            <ArrowLeftRight aria-hidden className="text-muted" />
            Easily confused with
            {rivals.map((rival) => (
              <ToolLink key={rival} name={rival} />
            ))}
          </li>
        )}
      </ul>
    </Section>
  );
}
