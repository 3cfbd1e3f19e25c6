import clsx from "clsx";
import { CircleX, ShieldQuestion } from "lucide-react";
import Link from "next/link";
import { hrefIn } from "../data/current-workspace.ts";
import { useUrlState } from "../data/use-url-state.ts";

type Props = {
  rule: string;
  message: string | undefined;
  /** The rule asks for approval, and does not refuse. */
  asks?: boolean;
  /** The workspace that has the rule, if it may not be the one in the address. */
  workspaceId?: string;
};

/** The call rule that decided on a call, and why. */
export function RuleNote({ rule, message, asks, workspaceId }: Props) {
  const current = useUrlState("w");
  const Icon = asks ? ShieldQuestion : CircleX;
  return (
    <div className="flex gap-2">
      <Icon aria-hidden className={clsx("mt-[3px]", asks ? "text-accent" : "text-bad")} />
      <p className="min-w-0 wrap-anywhere">
        The rule{" "}
        <Link
          href={hrefIn(workspaceId ?? current, "/rules", { rule })}
          prefetch={false}
          className="font-semibold underline decoration-line-strong underline-offset-3 hover:text-accent"
        >
          {rule}
        </Link>{" "}
        {asks ? "asks for approval" : "refuses this call"}.{" "}
        <span className="block text-muted">{message}</span>
      </p>
    </div>
  );
}
