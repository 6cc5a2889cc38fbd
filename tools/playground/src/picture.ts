// Draws the engine's picture as SVG, with what the collection under way has done laid over it.

import { select } from "d3-selection";
import type { Selection } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";

import type { Box, Picture, Step } from "./answers";
import { course } from "./arrows";
import type { Frame } from "./arrows";
import type { Places } from "./places";
import { arrowKey, boxWidth, lineHeight, sizeOf } from "./plan";
import type { Point } from "./plan";

export interface Scene {
  picture: Picture;
  places: Places;
  collecting: Step[];
  showsGarbage: boolean;
}

type Layer = Selection<SVGGElement, unknown, null, undefined>;

const badges: Record<string, string | undefined> = {
  mark: "✓ marked",
  candidate: "? candidate",
  free: "✗ freed",
  finalize: "! finalized",
  age: "✓ age",
  promote: "↑ promoted",
};

function holds(box: Box, id = ""): boolean {
  const number = (text: string): number => Number(text.slice(1));
  return box.ranges.some(([from, to]) => number(from) <= number(id) && number(id) <= number(to));
}

/** A folded box whose objects met different ends shows the latest. */
function latestStep(box: Box, steps: Step[]): Step | undefined {
  return steps.findLast(({ event, object }) => event in badges && holds(box, object));
}

function followedArrow({ picture, collecting }: Scene): string | undefined {
  const { from, object } = collecting.at(-1) ?? {};
  if (!from) return undefined;
  const keyOf = (id?: string): string => picture.boxes.find((box) => holds(box, id))?.key ?? "";
  const scope = from.frame === undefined ? "globals" : `frame${String(from.frame)}`;
  return `${from.object === undefined ? scope : keyOf(from.object)}>${keyOf(object)}`;
}

function classes(flags: Record<string, unknown>): string {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

export class PictureView {
  readonly #svg: SVGSVGElement;
  readonly #arrows: Layer;
  readonly #labels: Layer;
  readonly #boxes: Layer;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 3]);
  readonly #choose: (key: string) => void;
  #points: Point[] = [];
  #placedByHand = false;

  constructor(svg: SVGSVGElement, choose: (key: string) => void) {
    this.#svg = svg;
    this.#choose = choose;
    const world = select(svg).append("g");
    this.#arrows = world.append("g");
    this.#labels = world.append("g");
    this.#boxes = world.append("g");
    this.#zoom.on("zoom", (event: { sourceEvent: unknown }) => {
      world.attr("transform", zoomTransform(svg).toString());
      if (event.sourceEvent) this.#placedByHand = true;
    });
    select(svg).call(this.#zoom).on("dblclick.zoom", null);
    new ResizeObserver(() => {
      if (!this.#placedByHand) this.fit();
    }).observe(svg);
  }

  /** Forgets the view of the lab before. */
  reset(): void {
    this.#points = [];
    this.#placedByHand = false;
  }

  clear(): void {
    for (const layer of [this.#arrows, this.#labels, this.#boxes]) layer.selectChildren().remove();
  }

  show(scene: Scene): void {
    const places = scene.places.arrange(scene.picture);
    // The engine's last line on garbage says so, which would give the collector's answer away.
    const boxes = scene.picture.boxes.map((box) =>
      box.garbage && !scene.showsGarbage
        ? { ...box, garbage: false, lines: box.lines.slice(0, -1) }
        : box,
    );
    const frames = new Map(
      boxes.map((box) => [box.key, { x: 0, y: 0, ...places.get(box.key), ...sizeOf(box) }]),
    );
    this.#drawBoxes(boxes, frames, scene);
    this.#drawArrows(frames, scene);

    // The view only ever widens, so that it is still as the lab is played.
    this.#points = [
      ...new Set([...this.#points, ...scene.places.plan.places.values(), ...places.values()]),
    ];
    if (!this.#placedByHand) this.fit();
  }

  fit(): void {
    if (this.#points.length === 0) return;
    this.#placedByHand = false;
    const extent = (values: number[], margin: number): [middle: number, length: number] => {
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return [(least + most) / 2, most - least + 2 * margin];
    };
    const [x, width] = extent(
      this.#points.map((point) => point.x),
      boxWidth / 2 + 14,
    );
    const [y, height] = extent(
      this.#points.map((point) => point.y),
      76,
    );
    const view = this.#svg.getBoundingClientRect();
    const scale = Math.min(1.5, view.width / width, view.height / height);
    const centred = zoomIdentity.translate(view.width / 2, view.height / 2);
    this.#zoom.transform(select(this.#svg), centred.scale(scale).translate(-x, -y));
  }

  zoomBy(factor: number): void {
    this.#placedByHand = true;
    this.#zoom.scaleBy(select(this.#svg), factor);
  }

  /** Pans to a box that the keyboard has reached, if it is out of sight. */
  #bringIntoView(box: SVGGElement, frame: Point): void {
    const [{ left, top, right, bottom }, view] = [
      box.getBoundingClientRect(),
      this.#svg.getBoundingClientRect(),
    ];
    if (left >= view.left && top >= view.top && right <= view.right && bottom <= view.bottom)
      return;
    this.#zoom.translateTo(select(this.#svg), frame.x, frame.y);
  }

  #drawBoxes(boxes: Box[], frames: Map<string, Frame>, scene: Scene): void {
    this.#boxes
      .selectAll<SVGGElement, Box>("g.box")
      .data(boxes, (box) => box.key)
      .join((entering) => {
        const group = entering.append("g");
        for (const part of ["behind", "face", "ring"]) group.append("rect").attr("class", part);
        group.append("text").attr("class", "badge");
        return group;
      })
      .order()
      .each((box, at, groups) => {
        const [group, frame] = [groups[at], frames.get(box.key)];
        if (group && frame) this.#drawBox(group, box, frame, scene);
      });
  }

  #drawBox(node: SVGGElement, box: Box, frame: Frame, scene: Scene): void {
    const step = latestStep(box, scene.collecting);
    const badge = step ? `${badges[step.event] ?? ""} ${String(step.age ?? "")}`.trim() : "";
    const lines = box.lines.map((text, at) =>
      box.region === "old" && at > 0 && / (bytes?|MB)$/.test(text) ? `${text}, old` : text,
    );
    const style = classes({
      box: true,
      [box.region]: true,
      [step?.event ?? "untouched"]: true,
      current: step && step === scene.collecting.at(-1),
      garbage: box.garbage,
      folded: box.objects > 1,
      finalizer: box.finalizer_pending,
      highlighted: box.highlighted,
    });
    const group = select(node);
    const description = [...lines, badge].filter(Boolean).join(", ");
    const look = JSON.stringify([style, description, frame]);
    if (node.dataset.look === look) return;
    Object.assign(node.dataset, { look, key: box.key });
    group
      .attr("class", style)
      .attr("transform", `translate(${String(frame.x)},${String(frame.y)})`);
    const outline = (part: string, grow: number, shift: number): void => {
      group
        .select(part)
        .attr("x", shift - frame.width / 2 - grow)
        .attr("y", shift - frame.height / 2 - grow)
        .attr("width", frame.width + 2 * grow)
        .attr("height", frame.height + 2 * grow)
        .attr("rx", box.region === "nursery" ? 14 : 0);
    };
    outline(".behind", 0, 6);
    outline(".face", 0, 0);
    outline(".ring", -4, 0);
    group
      .select(".badge")
      .attr("y", frame.height / 2 + 17)
      .text(badge);
    group
      .selectAll("text.line")
      .data(lines)
      .join("text")
      .attr("class", (_, at) => (at === 0 ? "line title" : "line"))
      .attr("y", (_, at) => (at - (lines.length - 1) / 2) * lineHeight + 5)
      .attr("textLength", (text) => (text.length * 7.6 > frame.width ? frame.width - 14 : null))
      .attr("lengthAdjust", "spacingAndGlyphs")
      .text((text) => text);
    if (box.region === "roots") return;
    group
      .attr("role", "button")
      .attr("tabindex", 0)
      .attr("aria-label", description)
      .on("focus", () => {
        if (node.matches(":focus-visible")) this.#bringIntoView(node, frame);
      })
      .on("click keydown", (event: Event) => {
        if (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.#choose(box.key);
      });
  }

  #drawArrows(frames: Map<string, Frame>, scene: Scene): void {
    const followed = followedArrow(scene);
    const drawn = scene.picture.arrows.flatMap((arrow) => {
      const [from, to, key] = [frames.get(arrow.from), frames.get(arrow.to), arrowKey(arrow)];
      if (!from || !to) return [];
      const { remembered, highlighted } = arrow;
      const style = classes({ arrow, remembered, highlighted: highlighted || key === followed });
      const text = remembered ? `◆ ${arrow.label}` : arrow.label;
      return [{ key, style, text, ...course(from, to, scene.places.plan.routes.get(key)) }];
    });
    type Drawn = (typeof drawn)[number];
    this.#arrows
      .selectAll<SVGPathElement, Drawn>("path")
      .data(drawn, ({ key }) => key)
      .join("path")
      .attr("class", ({ style }) => style)
      .attr("d", ({ path }) => path);
    this.#labels
      .selectAll<SVGTextElement, Drawn>("text")
      .data(drawn, ({ key }) => key)
      .join("text")
      .attr("class", "arrow-label")
      .attr("x", ({ label }) => label.x)
      .attr("y", ({ label }) => label.y - 7)
      .text(({ text }) => text);
  }
}
