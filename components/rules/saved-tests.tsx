import clsx from "clsx";
import { CircleCheck, CircleDashed, CircleX, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Badge } from "../ui/badge.tsx";
import { Button, IconButton } from "../ui/button.tsx";
import { Section } from "../ui/section.tsx";

const PAGE = 50;

type SavedTest = {
  key: string | number;
  /** Missing until the test has run. */
  passes: boolean | undefined;
  /** It is the one in the tester. */
  isShown: boolean;
  title: ReactNode;
  /** What it expects, and what it got if that differs. */
  note: ReactNode;
  deleteLabel: string;
  onShow(): void;
  onDelete(): void;
  /** A button that makes it pass. */
  fix?: ReactNode;
  /** Shown under it while it is in the tester. */
  details?: ReactNode;
};

type Props = { title: string; empty: string; tests: readonly SavedTest[]; children?: ReactNode };

/** Saved tests of either kind of rule. Those that fail come first. */
export function SavedTests({ title, empty, tests, children }: Props) {
  const [most, setMost] = useState(PAGE);
  const failing = tests.filter(({ passes }) => passes === false);
  const ordered = [...failing, ...tests.filter(({ passes }) => passes !== false)];
  const summary = tests.length > 0 && tests.every(({ passes }) => passes !== undefined) && (
    <Badge role="status" tone={failing.length > 0 ? "bad" : "ok"}>
      {failing.length > 0 ? `${failing.length} of ${tests.length} failing` : `${tests.length} passing`}
    </Badge>
  );

  return (
    <Section title={title} aside={summary} className="p-4 pb-16">
      {tests.length === 0 && <p className="text-xs text-muted">{empty}</p>}
      {children}
      <ul aria-label={title} className="-mx-2 flex flex-col gap-0.5">
        {ordered.slice(0, most).map(({ key, passes, isShown, ...test }) => (
          <li
            key={key}
            className={clsx(
              "rounded-md",
              passes === false ? "bg-bad-soft" : isShown ? "bg-sunken" : "hover:bg-sunken",
            )}
          >
            <div className="flex items-start">
              <button
                type="button"
                onClick={test.onShow}
                className="flex min-w-0 flex-1 gap-2 rounded-md px-2 py-1.5 text-left"
              >
                {passes === true && <CircleCheck aria-label="Passes" className="mt-[3px] text-ok" />}
                {passes === false && <CircleX aria-label="Fails" className="mt-[3px] text-bad" />}
                {passes === undefined && (
                  <CircleDashed aria-label="Not run yet" className="mt-[3px] text-muted" />
                )}
                <span className="min-w-0 wrap-anywhere">
                  <span className="line-clamp-2">{test.title}</span>
                  <span className={clsx("block text-xs", passes === false ? "text-bad" : "text-muted")}>
                    {test.note}
                  </span>
                </span>
              </button>
              {test.fix}
              <IconButton icon={X} label={test.deleteLabel} onClick={test.onDelete} className="m-0.5" />
            </div>
            {isShown && test.details}
          </li>
        ))}
      </ul>
      {tests.length > most && (
        <Button small onClick={() => setMost(most + PAGE)}>
          Show more
        </Button>
      )}
    </Section>
  );
}
