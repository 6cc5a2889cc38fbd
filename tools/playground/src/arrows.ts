// The geometry of an arrow between two boxes.

import { curveBasis, line } from "d3-shape";

import type { Arrow } from "./answers";
import { arrowKey, loopHeight } from "./plan";
import type { Frame, Plan, Point } from "./plan";

/** Between unplanned arrows that join the same two boxes. */
const laneWidth = 34;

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

function loop(frame: Frame, lane: number): Course {
  const y = frame.y - frame.height / 2 - loopHeight * (lane + 1);
  const bends = [-1, 1].map((side) => ({ x: frame.x + side * (24 + 36 * lane), y }));
  return { path: through(frame, bends, frame), label: { x: frame.x, y } };
}

/** It bows to its left, which keeps two opposite arrows apart. */
function bow(from: Frame, to: Frame, lane: number): Course {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const aside = (distance: number): Point => {
    const share = 1 / 8 + distance / Math.hypot(dx, dy);
    return { x: from.x + dx / 2 + dy * share, y: from.y + dy / 2 - dx * share };
  };
  // The curve goes only part of the way to its bend.
  const [bend, label] = [aside(1.25 * lane * laneWidth), aside(lane * laneWidth)];
  // Labels of upright arrows would run into each other if they were level.
  const stagger = Math.abs(dy) > Math.abs(dx) ? lane * 16 : 0;
  return { path: through(from, [bend], to), label: { x: label.x, y: label.y - stagger } };
}

/** `bundle` is all the arrows from `from` to `to`, of which `arrow` is one. */
export function course(
  arrow: Arrow,
  bundle: Arrow[],
  [from, to]: [Frame, Frame],
  { routes }: Plan,
): Course {
  const lane = bundle.indexOf(arrow);
  if (from === to) return loop(from, lane);
  const route = routes.get(arrowKey(arrow));
  // An unplanned arrow could cover a planned one, so a bundle uses routes only if all have one.
  if (!route || !bundle.every((each) => routes.has(arrowKey(each)))) return bow(from, to, lane);
  return { path: through(from, route.bends, to), label: route.label };
}
