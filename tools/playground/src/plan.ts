// One layout for all the boxes that a lab will show, so that none has to move as it is played.

import { graphlib, layout } from "@dagrejs/dagre";

import type { Arrow, Box, Picture } from "./answers";

type Graph = Parameters<typeof graphlib.alg.preorder>[0];

export interface Point {
  x: number;
  y: number;
}

export interface Plan {
  places: Map<string, Point>;
  /** By `arrowKey`: the bends of an arrow between two planned places, and where its label goes. */
  routes: Map<string, { bends: Point[]; label: Point }>;
}

export const boxWidth = 168;
export const lineHeight = 18;
const mostLooseBoxes = 4;

export function sizeOf(box: Box): { width: number; height: number } {
  if (box.region === "roots") return { width: 104, height: 40 };
  return { width: boxWidth, height: box.lines.length * lineHeight + 14 };
}

export function arrowKey({ from, to }: Arrow): string {
  return `${from}>${to}`;
}

/** Layout time grows quickly with crossings, so a tangle is laid out by a spanning forest alone. */
function arrowsToLayOut(arrows: Arrow[], boxes: number): Arrow[] {
  if (arrows.length <= boxes + 30) return arrows;
  const entered = new Set<string>();
  return arrows.filter(({ to }) => !entered.has(to) && entered.add(to));
}

/** Short-lived objects could crowd out the rest. Those left out take turns in free places. */
function choose(pictures: Picture[]): [Map<string, Box>, Map<string, Arrow>] {
  const room = Math.max(14, ...pictures.map(({ boxes }) => boxes.length * 1.3));
  const boxes = new Map<string, Box>();
  const arrows = new Map<string, Arrow>();
  for (const picture of pictures) {
    if (boxes.size + picture.boxes.filter(({ key }) => !boxes.has(key)).length > room) continue;
    for (const box of picture.boxes) {
      if (box.lines.length > (boxes.get(box.key)?.lines.length ?? 0)) boxes.set(box.key, box);
    }
    for (const arrow of picture.arrows) {
      if (arrow.from !== arrow.to) arrows.set(arrowKey(arrow), arrow);
    }
  }
  const linked = new Set([...arrows.values()].flatMap(({ from, to }) => [from, to]));
  const loose = [...boxes.values()].filter((box) => box.region !== "roots" && !linked.has(box.key));
  if (loose.length > mostLooseBoxes) for (const { key } of loose) boxes.delete(key);
  return [boxes, arrows];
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

/** It runs from left to right or, for a narrow screen, `downwards`. */
export function planLayout(pictures: Picture[], downwards: boolean): Plan {
  const [boxes, arrows] = choose(pictures);
  const graph: Graph = new graphlib.Graph();
  graph.setGraph({ rankdir: downwards ? "TB" : "LR", nodesep: 26, ranksep: 26, edgesep: 18 });
  for (const box of boxes.values()) {
    const { width, height } = sizeOf(box);
    // Room for the line that says "garbage", and for a loop above a folded box.
    graph.setNode(box.key, { width, height: height + (box.objects > 1 ? 60 : lineHeight) });
  }
  const laidOut = arrowsToLayOut([...arrows.values()], boxes.size);
  for (const { from, to, label } of laidOut) {
    graph.setEdge(from, to, { width: Math.max(40, label.length * 8), height: 16, labelpos: "c" });
  }
  putRootsFirst(graph, [...boxes.values()]);
  layout(graph);

  // Mirrored, so that ids rise in reading order.
  const pointOf = ({ x, y }: Point): Point => (downwards ? { x: -x, y } : { x, y: -y });
  return {
    places: new Map([...boxes.keys()].map((key) => [key, pointOf(graph.node(key) as Point)])),
    routes: new Map(
      laidOut.map((arrow) => {
        const edge = graph.edge(arrow.from, arrow.to) as Point & { points: Point[] };
        return [
          arrowKey(arrow),
          { bends: edge.points.slice(1, -1).map(pointOf), label: pointOf(edge) },
        ];
      }),
    ),
  };
}
