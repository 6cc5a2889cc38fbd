// The geometry of an arrow between two boxes.

import { curveBasis, line } from "d3-shape";

import type { Point } from "./plan";

export interface Frame extends Point {
  width: number;
  height: number;
}

export interface Course {
  path: string;
  label: Point;
}

const curve = line<Point>(
  ({ x }) => x,
  ({ y }) => y,
).curve(curveBasis);

/** Where a line from the frame's centre towards `point` leaves it. */
function exit(frame: Frame, point: Point): Point {
  const [dx, dy] = [point.x - frame.x, point.y - frame.y];
  const share =
    1 / Math.max(Math.abs(dx) / (frame.width / 2), Math.abs(dy) / (frame.height / 2), 1);
  return { x: frame.x + dx * share, y: frame.y + dy * share };
}

function through(from: Frame, bends: Point[], to: Frame): string {
  return curve([exit(from, bends[0] ?? to), ...bends, exit(to, bends.at(-1) ?? from)]) ?? "";
}

export function course(from: Frame, to: Frame, route?: { bends: Point[]; label: Point }): Course {
  if (from === to) {
    const top = from.y - from.height / 2;
    const bends = [-24, 24].map((dx) => ({ x: from.x + dx, y: top - 22 }));
    return { path: through(from, bends, to), label: { x: from.x, y: top - 22 } };
  }
  if (route) return { path: through(from, route.bends, to), label: route.label };
  // It bows to its left, which keeps two opposite arrows apart.
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) / 8,
    y: (from.y + to.y) / 2 - (to.x - from.x) / 8,
  };
  return { path: through(from, [bend], to), label: bend };
}
