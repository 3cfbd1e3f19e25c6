import clsx from "clsx";
import { CircleX, Play, Zap } from "lucide-react";
import { type CSSProperties, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import { sum } from "@/lib/base/collections.ts";
import { formatCount } from "@/lib/base/text.ts";
import type { WorkflowChange } from "@/lib/modes/workflow/changes.ts";
import { fullName } from "@/lib/modes/workflow/check/names.ts";
import type { WorkflowNode, WorkflowProblem } from "@/lib/modes/workflow/check/schema.ts";
import { Badge } from "../../ui/badge.tsx";
import { draw } from "./layout.ts";

const MOST_NODES = 60;
const MOST_LINKS = 200;

const MARKS: Record<WorkflowProblem["code"], string> = {
  "malformed-workflow": "malformed",
  "truncated-workflow": "cut off",
  "unknown-tool": "invented",
  "unknown-toolkit": "no such toolkit",
  "wrong-kind": "wrong kind",
  "invalid-arguments": "bad arguments",
  "duplicate-id": "duplicate id",
  "unknown-dependency": "bad dependency",
  "cyclic-dependency": "in a cycle",
  "missing-prerequisite": "too early",
  "rule-violation": "breaks a rule",
};

type GraphProps = { nodes: WorkflowNode[]; problems: WorkflowProblem[]; changes: WorkflowChange[] };

export function WorkflowGraph(props: GraphProps) {
  const { nodes } = props;
  if (nodes.length === 0) return null;
  const links = sum(nodes.map(({ after }) => after.length));
  if (nodes.length <= MOST_NODES && links <= MOST_LINKS) return <DrawnGraph {...props} />;
  return (
    <p className="text-xs text-muted">
      With {formatCount(nodes.length)} steps and {formatCount(links)} dependencies, this workflow is too large
      to draw. All of it was checked.
    </p>
  );
}

/** The lines are for the eye. To a screen reader it is a list, in which each step says what it waits for. */
function DrawnGraph({ nodes, problems, changes }: GraphProps) {
  const [frame, room] = useWidth();
  const drawing = useMemo(() => (room > 0 ? draw(nodes, room) : undefined), [nodes, room]);
  const arrow = useId();
  const cycleOf = (node: number) =>
    problems.find((each) => each.node === node && each.code === "cyclic-dependency")?.message;

  return (
    <div className="rounded-lg border bg-canvas p-2.5">
      <div ref={frame} className="overflow-x-auto" tabIndex={drawing && drawing.width > room ? 0 : undefined}>
        {drawing && (
          <div className="relative mx-auto" style={{ width: drawing.width, height: drawing.height }}>
            <svg
              aria-hidden
              className="absolute inset-0 size-full overflow-visible"
              fill="none"
              strokeWidth={1.25}
            >
              {["stroke-muted", "stroke-bad"].map((stroke) => (
                <marker
                  key={stroke}
                  id={arrow + stroke}
                  markerWidth={6}
                  markerHeight={8}
                  refX={5}
                  refY={4}
                  orient="auto"
                >
                  <path d="M1 1 5 4 1 7" strokeWidth={1} className={stroke} />
                </marker>
              ))}
              {drawing.edges.map(({ from, to, path }) => {
                const stroke = cycleOf(from) && cycleOf(from) === cycleOf(to) ? "stroke-bad" : "stroke-muted";
                return (
                  <path
                    key={`${from} ${to}`}
                    d={path}
                    className={stroke}
                    markerEnd={`url(#${arrow}${stroke})`}
                  />
                );
              })}
            </svg>
            <ol aria-label="Workflow graph">
              {[...nodes.entries()].map(([index, node]) => (
                <NodeBox
                  key={index}
                  node={node}
                  box={drawing.boxes[index]}
                  awaited={node.after.map((other) => nodes[other]?.id).join(", ")}
                  problem={problems.find((each) => each.node === index)}
                  change={changes.find((each) => each.node === index)}
                />
              ))}
            </ol>
          </div>
        )}
      </div>
    </div>
  );
}

type NodeBoxProps = {
  node: WorkflowNode;
  box: CSSProperties | undefined;
  awaited: string;
  problem: WorkflowProblem | undefined;
  change: WorkflowChange | undefined;
};

function NodeBox({ node, box, awaited, problem, change }: NodeBoxProps) {
  const Icon = problem ? CircleX : node.kind === "trigger" ? Zap : Play;
  return (
    <li
      style={box}
      title={problem?.message ?? `${node.kind} ${node.id}: ${fullName(node)}`}
      className={clsx(
        "absolute flex flex-col justify-center border px-2.5",
        node.kind === "trigger" ? "rounded-2xl" : "rounded-md",
        problem
          ? "border-bad bg-bad-soft"
          : change
            ? "border-accent bg-surface"
            : "border-line-strong bg-surface",
      )}
    >
      <span className="flex h-5 items-center gap-1 text-2xs text-muted">
        <Icon aria-hidden className={clsx("size-3", problem && "text-bad")} />
        <span className="sr-only">{node.kind} </span>
        <span className="mr-auto truncate font-mono">{node.id}</span>
        {problem && <span className="shrink-0 font-medium text-bad"> {MARKS[problem.code]} </span>}
        {change && (
          <Badge tone="accent" className={problem ? "sr-only" : "-mr-1 h-4!"}>
            {change.kind}
          </Badge>
        )}
      </span>
      <span className="truncate font-mono text-xs">
        <span className="text-muted">{node.toolkit || "?"}.</span>
        <span className="font-medium">{node.slug || "?"}</span>
      </span>
      {awaited && <span className="sr-only">, waits for {awaited}</span>}
    </li>
  );
}

function useWidth() {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setWidth(element.current?.clientWidth ?? 0);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, width] as const;
}
