import { Graph, layout } from "@dagrejs/dagre";
import type { WorkflowNode } from "@/lib/modes/workflow/check/schema.ts";

type Point = { x: number; y: number };

type Drawing = {
  width: number;
  height: number;
  /** By the index of the node. */
  boxes: { left: number; top: number; width: number; height: number }[];
  edges: { from: number; to: number; path: string }[];
};

/** `start` and `end` are places in the running order. In a cycle, one link ends before it starts. */
type Link = { from: number; to: number; start: number; end: number };

const HEIGHT = 46;
const WIDTHS = [248, 200];
const ROW_GAP = 26;
const LANE = 9;

/** Lays branches side by side where the room allows, and otherwise puts every node in one column. */
export function draw(nodes: readonly WorkflowNode[], room: number): Drawing {
  const order = runningOrder(nodes);
  const links = linksOf(nodes, order);
  for (const width of WIDTHS) {
    const drawing = inLayers(nodes, links, width);
    if (drawing.width <= room) return drawing;
  }
  return inColumn(order, links, room);
}

/** Each node after those that it waits for. A cycle is entered at the step that is listed first. */
function runningOrder(nodes: readonly WorkflowNode[]): number[] {
  const waiting = new Set(nodes.keys());
  return nodes.map(() => {
    const rest = [...waiting];
    const next =
      rest.find((node) => !nodes[node]?.after.some((other) => waiting.has(other))) ?? Math.min(...rest);
    waiting.delete(next);
    return next;
  });
}

/** An action that waits for no earlier action is started by the triggers. */
function linksOf(nodes: readonly WorkflowNode[], order: readonly number[]): Link[] {
  const triggers = nodes.flatMap(({ kind }, node) => (kind === "trigger" ? node : []));
  return nodes.flatMap(({ kind, after }, to) => {
    if (kind === "trigger") return [];
    const end = order.indexOf(to);
    const awaited = after.filter((other) => other !== to && nodes[other]?.kind === "action");
    const starters = awaited.some((other) => order.indexOf(other) < end) ? [] : triggers;
    return [...starters, ...awaited].map((from) => ({ from, to, start: order.indexOf(from), end }));
  });
}

function inLayers(nodes: readonly WorkflowNode[], links: readonly Link[], width: number): Drawing {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 16, edgesep: 24, ranksep: ROW_GAP + 8, marginx: 2, marginy: 2 });
  for (const node of nodes.keys()) graph.setNode(`${node}`, { width, height: HEIGHT });
  // A link that closes a cycle is laid out the other way round, so that the steps stay in their order.
  const edgeOf = ({ from, to, start, end }: Link) =>
    start < end ? { v: `${from}`, w: `${to}`, name: "on" } : { v: `${to}`, w: `${from}`, name: "back" };
  const lowerEnd = ({ start, end }: Link) => Math.max(start, end);
  for (const link of links.toSorted((a, b) => lowerEnd(a) - lowerEnd(b))) graph.setEdge(edgeOf(link), {});
  // Branches keep the order of the list, so that they do not swap sides between attempts.
  layout(graph, { disableOptimalOrderHeuristic: true });

  const boxes = nodes.map((_, node) => {
    const { x = 0, y = 0 } = graph.node(`${node}`);
    return { left: x - width / 2, top: y - HEIGHT / 2, width, height: HEIGHT };
  });
  const edges = links.map((link) => {
    const points: Point[] = graph.edge(edgeOf(link)).points ?? [];
    return { ...link, path: curveThrough(link.start < link.end ? points : points.toReversed()) };
  });
  return { width: graph.graph().width ?? 0, height: graph.graph().height ?? 0, boxes, edges };
}

/** A link to the next node goes straight down. Any other goes round the side, in a lane of its source's. */
function inColumn(order: readonly number[], links: readonly Link[], room: number): Drawing {
  const isDirect = ({ start, end }: Link) => end === start + 1;
  const sources = [...new Set(links.filter((link) => !isDirect(link)).map(({ from }) => from))];
  const gutter = sources.length > 0 ? (sources.length + 1) * LANE + 2 : 0;
  const width = Math.min(Math.max(...WIDTHS), Math.max(Math.min(...WIDTHS), room - gutter));
  const topOf = (place: number) => place * (HEIGHT + ROW_GAP);

  const boxes = order.map((_, node) => ({ left: 0, top: topOf(order.indexOf(node)), width, height: HEIGHT }));
  const edges = links.map((link) => {
    const lane = width + (sources.indexOf(link.from) + 2) * LANE;
    const [start, end] = [topOf(link.start), topOf(link.end)];
    const path = isDirect(link)
      ? `M${width / 2} ${start + HEIGHT} V${end}`
      : `M${width} ${start + (HEIGHT * 2) / 3} H${lane} V${end + HEIGHT / 3} H${width}`;
    return { ...link, path };
  });
  return { width: width + gutter, height: topOf(order.length) - ROW_GAP, boxes, edges };
}

/** A line from the first point to the last, with each corner between them rounded. */
function curveThrough(points: readonly Point[]): string {
  return points
    .map(({ x, y }, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${x} ${y}`;
      if (!next) return `L${x} ${y}`;
      return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
    })
    .join(" ");
}
