import { Link2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { clip } from "@/lib/base/text.ts";
import { speakerOf } from "@/lib/events/findings.ts";
import type { KnownValue } from "@/lib/validator/schema.ts";
import type { CallSite } from "./row-props.ts";

/** It brings the readers of every dialect. */
const ReferenceSource = lazy(() => import("./reference-source.tsx"));

type Props = { references: readonly KnownValue[] | undefined; site?: CallSite };

/** The ids and addresses of a call that the conversation has given. A click on one shows where. */
export function ReferenceList({ references = [], site }: Props) {
  const [chosenValue, choose] = useState<string>();
  if (references.length === 0) return null;
  const byValue = new Map(references.map((reference) => [reference.value, reference]));
  const chosen = chosenValue === undefined ? undefined : byValue.get(chosenValue);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <ul aria-label="References" className="flex flex-wrap gap-1">
        {[...byValue].map(([value, reference]) => (
          <li key={value} className="max-w-full">
            <button
              type="button"
              title={`From ${speakerOf(reference)}`}
              aria-expanded={reference === chosen}
              onClick={() => choose(reference === chosen ? undefined : value)}
              className="flex h-6 max-w-full items-center gap-1 rounded border px-1.5 font-mono text-xs text-muted hover:border-line-strong hover:text-ink aria-expanded:border-accent aria-expanded:text-ink"
            >
              <Link2 aria-hidden className="size-3" />
              <span className="truncate">{clip(value, 120)}</span>
            </button>
          </li>
        ))}
      </ul>
      <Suspense>{chosen && <ReferenceSource reference={chosen} site={site} />}</Suspense>
    </div>
  );
}
