import type { Picture } from "./answers";
import { boxWidth } from "./plan";
import type { Plan, Point } from "./plan";

const columnStep = boxWidth + 70;
const rowStep = 110;

function overlap(a: Point, b: Point): boolean {
  return Math.abs(a.x - b.x) < boxWidth + 20 && Math.abs(a.y - b.y) < rowStep - 10;
}

/** Where each box goes: as planned, else where it was last time, else in a free place nearby. */
export class Places {
  readonly plan: Plan;
  readonly #extra = new Map<string, Point>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  arrange({ boxes, arrows }: Picture): Map<string, Point> {
    const places = new Map<string, Point>();
    const isFree = (point: Point): boolean => ![...places.values()].some((p) => overlap(p, point));
    for (const { key } of boxes) {
      const planned = this.plan.places.get(key);
      if (planned) places.set(key, planned);
    }
    for (const { key } of boxes) {
      const earlier = this.#extra.get(key);
      if (earlier && isFree(earlier)) places.set(key, earlier);
    }
    const globals = places.get("globals") ?? { x: 0, y: 0 };
    const bottom = Math.max(...[globals, ...this.plan.places.values()].map(({ y }) => y));
    const columns = Math.max(4, Math.round(Math.sqrt(boxes.length)));
    for (const { key, region } of boxes.filter((box) => !places.has(box.key))) {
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
      while (!isFree(candidate(turn))) turn += 1;
      const point = candidate(turn);
      places.set(key, point);
      this.#extra.set(key, point);
    }
    return places;
  }
}
