import { CircleX, TriangleAlert, Wrench } from "lucide-react";
import type { Issue } from "@/lib/validator/schema.ts";
import { Section } from "../ui/section.tsx";

const KINDS = {
  problems: { title: "Problems", icon: CircleX, colour: "text-bad" },
  repairs: { title: "Repairs", icon: Wrench, colour: "text-accent" },
  warnings: { title: "Warnings", icon: TriangleAlert, colour: "text-warn" },
};

export function IssueList({ kind, issues }: { kind: keyof typeof KINDS; issues: readonly Issue[] }) {
  if (issues.length === 0) return null;
  const { title, icon: Icon, colour } = KINDS[kind];
  return (
    <Section title={title}>
      <ul className="flex flex-col gap-1.5">
        {issues.map(({ path, message }) => (
          <li key={`${path} ${message}`} className="flex gap-2">
            <Icon aria-hidden className={`mt-[3px] ${colour}`} />
            <span className="min-w-0 wrap-anywhere">
              {path && <code className="mr-1.5 rounded bg-sunken px-1 py-0.5 text-xs">{path}</code>}
              {message}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
