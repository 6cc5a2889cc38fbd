import type { Box, Picture } from "./answers";
import { boxWidth, sizeOf } from "./plan";
import type { Frame, Plan, Point } from "./plan";

const columnStep = boxWidth + 70;
const rowStep = 110;

function overlap(a: Frame, b: Frame): boolean {
  const leastApart = Math.max(rowStep - 10, (a.height + b.height) / 2 + 24);
  return Math.abs(a.x - b.x) < boxWidth + 20 && Math.abs(a.y - b.y) < leastApart;
}

/** Where each box goes: as planned, else where it was last time, else in a free place nearby. */
export class Places {
  readonly plan: Plan;
  readonly #extra = new Map<string, Point>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  arrange({ boxes, arrows }: Picture): Map<string, Frame> {
    const places = new Map<string, Frame>();
    const frameAt = ({ x, y }: Point, box: Box): Frame => ({ x, y, ...sizeOf(box) });
    const isFree = (frame: Frame): boolean => ![...places.values()].some((p) => overlap(p, frame));
    for (const box of boxes) {
      const planned = this.plan.places.get(box.key);
      if (planned) places.set(box.key, frameAt(planned, box));
    }
    for (const box of boxes) {
      const earlier = this.#extra.get(box.key);
      if (earlier && isFree(frameAt(earlier, box))) places.set(box.key, frameAt(earlier, box));
    }
    const globals = places.get("globals") ?? { x: 0, y: 0 };
    const bottom = Math.max(...[globals, ...this.plan.places.values()].map(({ y }) => y));
    const columns = Math.max(4, Math.round(Math.sqrt(boxes.length)));
    for (const box of boxes.filter(({ key }) => !places.has(key))) {
      const { key, region } = box;
      const referrer = arrows.find(({ from, to }) => to === key && places.has(from));
      const anchor = places.get(referrer?.from ?? "");
      const candidate = (turn: number): Point => {
        if (region === "roots") return { x: globals.x, y: globals.y + (turn * rowStep) / 4 };
        if (anchor) return { x: anchor.x + columnStep, y: anchor.y + (turn * rowStep) / 4 };
        // Objects that nothing points at fill rows, below the rest.
        const [column, row] = [1 + (turn % columns), 1 + Math.floor(turn / columns)];
        return { x: globals.x + column * (boxWidth + 24), y: bottom + row * rowStep };
      };
      let turn = 0;
      while (!isFree(frameAt(candidate(turn), box))) turn += 1;
      const point = candidate(turn);
      places.set(key, frameAt(point, box));
      this.#extra.set(key, point);
    }
    return places;
  }
}
