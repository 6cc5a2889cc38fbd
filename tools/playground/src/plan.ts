// One layout for all the boxes that a lab will show, so that none has to move as it is played.

import { graphlib, layout } from "@dagrejs/dagre";

import type { Arrow, Box, Picture } from "./answers";

type Graph = Parameters<typeof graphlib.alg.preorder>[0];

export interface Point {
  x: number;
  y: number;
}

/** A box's centre and size. */
export interface Frame extends Point {
  width: number;
  height: number;
}

export interface Plan {
  places: Map<string, Frame>;
  /** By `arrowKey`: the bends of an arrow between two planned places, and where its label goes. */
  routes: Map<string, { bends: Point[]; label: Point }>;
}

export const boxWidth = 168;
export const lineHeight = 18;
/** How far each loop from a box to itself rises above the one before. */
export const loopHeight = 22;
/** The most boxes without arrows that get a planned place. */
const mostLooseBoxes = 4;
/** A line of up to this many characters is squeezed into its box, and a longer one is wrapped. */
const longestLine = 31;

export function linesOf({ lines }: Box): string[] {
  return lines.flatMap((line, at) =>
    at === 0 || line.length <= longestLine ? line : (line.match(/.{1,20}(?: |$)|.{1,20}/gu) ?? []),
  );
}

export function sizeOf(box: Box): { width: number; height: number } {
  if (box.region === "roots") return { width: 104, height: 40 };
  return { width: boxWidth, height: linesOf(box).length * lineHeight + 14 };
}

/** Two boxes can be joined by one arrow of each kind. */
export function arrowKey({ from, to, kind }: Pick<Arrow, "from" | "to" | "kind">): string {
  return kind ? `${from}>${to} ${kind}` : `${from}>${to}`;
}

/** Layout time grows quickly with crossings, so a tangle is laid out by a spanning forest alone. */
function arrowsToLayOut(arrows: Arrow[], boxes: number): Arrow[] {
  if (arrows.length <= boxes + 30) return arrows;
  const entered = new Set<string>();
  return arrows.filter(({ to }) => !entered.has(to) && entered.add(to));
}

/**
 * The boxes and arrows to plan for. Short-lived objects could crowd out the rest, so some are left
 * out, and `Places` finds room for them when they appear.
 */
function choose(pictures: Picture[]): [Map<string, Box>, Arrow[]] {
  const room = Math.max(14, ...pictures.map(({ boxes }) => boxes.length * 1.3));
  const boxes = new Map<string, Box>();
  const arrows = new Map<string, Arrow>();
  for (const picture of pictures) {
    if (boxes.size + picture.boxes.filter(({ key }) => !boxes.has(key)).length > room) continue;
    for (const box of picture.boxes) {
      const earlier = boxes.get(box.key);
      if (!earlier || sizeOf(box).height > sizeOf(earlier).height) boxes.set(box.key, box);
    }
    for (const arrow of picture.arrows) arrows.set(arrowKey(arrow), arrow);
  }
  const linked = new Set(
    [...arrows.values()].flatMap(({ from, to }) => (from === to ? [] : [from, to])),
  );
  const loose = [...boxes.values()].filter((box) => box.region !== "roots" && !linked.has(box.key));
  if (loose.length > mostLooseBoxes) for (const { key } of loose) boxes.delete(key);
  return [boxes, [...arrows.values()]];
}

/** Unseen arrows that line the roots up on the left, with all the objects to their right. */
function putRootsFirst(graph: Graph, boxes: Box[]): void {
  graph.setNode("start", { width: 0, height: 0 });
  const roots = boxes.filter(({ region }) => region === "roots");
  for (const { key } of roots) graph.setEdge("start", key, { weight: 100 });
  const reached = new Set(graphlib.alg.preorder(graph, ["start"]));
  for (const key of [...graph.sources(), ...boxes.map((box) => box.key)]) {
    if (reached.has(key)) continue;
    for (const found of graphlib.alg.preorder(graph, [key])) reached.add(found);
    graph.setEdge("globals", key, {});
  }
}

/** The layout runs from left to right or, for a narrow screen, `downwards`. */
export function planLayout(pictures: Picture[], downwards: boolean): Plan {
  const [boxes, arrows] = choose(pictures);
  const graph: Graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: downwards ? "TB" : "LR", nodesep: 26, ranksep: 26, edgesep: 18 });
  for (const box of boxes.values()) {
    const { width, height } = sizeOf(box);
    // Room for the line that says "garbage", and for loops. A folded box usually has one.
    const loops = arrows.filter(({ from, to }) => from === box.key && to === box.key).length;
    const room = lineHeight + 2 * loopHeight * Math.max(loops, box.objects > 1 ? 1 : 0);
    graph.setNode(box.key, { width, height: height + room });
  }
  const laidOut = arrowsToLayOut(
    arrows.filter(({ from, to }) => from !== to),
    boxes.size,
  );
  for (const { from, to, kind, label } of laidOut) {
    // These often run beside another arrow, and get a cross under their label when cleared.
    const room = kind ? 24 : 0;
    const size = { width: Math.max(40, label.length * 8) + room, height: 16 + room };
    graph.setEdge(from, to, { ...size, labelpos: "c" }, kind);
  }
  putRootsFirst(graph, [...boxes.values()]);
  layout(graph);

  // Mirrored, so that ids rise in reading order.
  const pointOf = ({ x, y }: Point): Point => (downwards ? { x: -x, y } : { x, y: -y });
  return {
    places: new Map(
      [...boxes.keys()].map((key) => {
        const { width, height, ...centre } = graph.node(key) as Frame;
        return [key, { ...pointOf(centre), width, height }];
      }),
    ),
    routes: new Map(
      laidOut.map((arrow) => {
        const edge = graph.edge(arrow.from, arrow.to, arrow.kind) as Point & { points: Point[] };
        return [
          arrowKey(arrow),
          { bends: edge.points.slice(1, -1).map(pointOf), label: pointOf(edge) },
        ];
      }),
    ),
  };
}
