// Draws the engine's picture as SVG, with the steps of the current stop laid over it.

import { select } from "d3-selection";
import type { Selection } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";

import type { Arrow, Box, Picture } from "./answers";
import { course } from "./arrows";
import { badges, Overlay } from "./overlay";
import type { Places } from "./places";
import { arrowKey, boxWidth, lineHeight, linesOf, sizeOf } from "./plan";
import type { Frame, Plan, Point } from "./plan";
import type { Stop } from "./stops";

export interface Scene {
  picture: Picture;
  places: Places;
  stop: Stop;
  showsGarbage: boolean;
}

type Layer = Selection<SVGGElement, unknown, null, undefined>;

/** An old box says so after its size, as a young one gives its age there. */
function withGeneration(box: Box): Box {
  const at = box.lines.findLastIndex((line) => /^[\d,.]+ (bytes?|MB)$/.test(line));
  if (box.region !== "old" || at < 0) return box;
  return { ...box, lines: box.lines.with(at, `${box.lines[at] ?? ""}, old`) };
}

/** The cross on an arrow that the collection has cleared, with a count if only part of it is. */
function crossOn(arrow: Arrow, { cleared, isUndercounted }: Overlay): string {
  const count = cleared.get(arrowKey(arrow)) ?? 0;
  if (count === 0) return "";
  if (count >= arrow.references) return "✗";
  return `✗ ${String(count)}${isUndercounted ? "+" : ""} of ${String(arrow.references)}`;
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
  readonly #crosses: Layer;
  readonly #boxes: Layer;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 3]);
  readonly #choose: (key: string) => void;
  /** The corners of the area that `fit` shows. */
  #extent: [least: Point, most: Point] | undefined;
  #placedByHand = false;

  constructor(svg: SVGSVGElement, choose: (key: string) => void) {
    this.#svg = svg;
    this.#choose = choose;
    const world = select(svg).append("g");
    this.#arrows = world.append("g");
    this.#labels = world.append("g");
    this.#crosses = world.append("g");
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
    this.#extent = undefined;
    this.#placedByHand = false;
  }

  clear(): void {
    for (const layer of [this.#arrows, this.#labels, this.#crosses, this.#boxes]) {
      layer.selectChildren().remove();
    }
  }

  show(scene: Scene): void {
    const places = scene.places.arrange(scene.picture);
    // The last line of a garbage box says that it is garbage, which would give the outcome away.
    const boxes = scene.picture.boxes.map((box) =>
      box.garbage && !scene.showsGarbage
        ? { ...box, garbage: false, lines: box.lines.slice(0, -1) }
        : box,
    );
    const frames = new Map(
      boxes.map((box) => [box.key, { x: 0, y: 0, ...places.get(box.key), ...sizeOf(box) }]),
    );
    const overlay = new Overlay(scene.picture, scene.stop);
    this.#drawBoxes(boxes, frames, overlay);
    this.#drawArrows(scene.picture.arrows, frames, scene.places.plan, overlay);

    // The view only ever widens, so that it holds still as the lab is played.
    for (const frame of [...scene.places.plan.places.values(), ...places.values()]) {
      this.#widenTo(frame);
    }
    if (!this.#placedByHand) this.fit();
  }

  fit(): void {
    if (!this.#extent) return;
    this.#placedByHand = false;
    const [least, most] = this.#extent;
    const [x, y] = [(least.x + most.x) / 2, (least.y + most.y) / 2];
    const [width, height] = [most.x - least.x, most.y - least.y];
    const view = this.#svg.getBoundingClientRect();
    const scale = Math.min(1.5, view.width / width, view.height / height);
    const centred = zoomIdentity.translate(view.width / 2, view.height / 2);
    this.#zoom.transform(select(this.#svg), centred.scale(scale).translate(-x, -y));
  }

  zoomBy(factor: number): void {
    this.#placedByHand = true;
    this.#zoom.scaleBy(select(this.#svg), factor);
  }

  #widenTo({ x, y, height }: Frame): void {
    const [dx, dy] = [boxWidth / 2 + 14, Math.max(76, height / 2 + 22)];
    const [least, most] = this.#extent ?? [
      { x, y },
      { x, y },
    ];
    this.#extent = [
      { x: Math.min(least.x, x - dx), y: Math.min(least.y, y - dy) },
      { x: Math.max(most.x, x + dx), y: Math.max(most.y, y + dy) },
    ];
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

  #drawBoxes(boxes: Box[], frames: Map<string, Frame>, overlay: Overlay): void {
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
        if (group && frame) this.#drawBox(group, box, frame, overlay);
      });
  }

  #drawBox(node: SVGGElement, box: Box, frame: Frame, overlay: Overlay): void {
    const step = overlay.badged.get(box.key);
    const badge = step ? `${badges[step.event] ?? ""} ${String(step.age ?? "")}`.trim() : "";
    const lines = linesOf(withGeneration(box));
    const style = classes({
      box: true,
      [box.region]: true,
      [step?.event ?? "untouched"]: true,
      current: overlay.current.has(box.key),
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

  #drawArrows(arrows: Arrow[], frames: Map<string, Frame>, plan: Plan, overlay: Overlay): void {
    const bundles = new Map<string, Arrow[]>();
    for (const arrow of arrows) {
      const ends = arrowKey({ from: arrow.from, to: arrow.to });
      bundles.set(ends, [...(bundles.get(ends) ?? []), arrow]);
    }
    const drawn = [...bundles.values()].flatMap((bundle) =>
      bundle.flatMap((arrow) => {
        const [from, to, key] = [frames.get(arrow.from), frames.get(arrow.to), arrowKey(arrow)];
        if (!from || !to) return [];
        const { kind = "ordinary", remembered, highlighted } = arrow;
        const cleared = (overlay.cleared.get(key) ?? 0) >= arrow.references;
        const current = overlay.current.has(key);
        return {
          key,
          style: classes({ arrow, [kind]: true, remembered, highlighted, current, cleared }),
          labelStyle: classes({ "arrow-label": true, cleared }),
          text: remembered ? `◆ ${arrow.label}` : arrow.label,
          cross: crossOn(arrow, overlay),
          ...course(arrow, bundle, [from, to], plan),
        };
      }),
    );
    type Drawn = (typeof drawn)[number];
    const join = (layer: Layer, tag: string, data: Drawn[]) =>
      layer
        .selectAll<SVGElement, Drawn>(tag)
        .data(data, ({ key }) => key)
        .join(tag)
        .attr("data-key", ({ key }) => key);
    join(this.#arrows, "path", drawn)
      .attr("class", ({ style }) => style)
      .attr("d", ({ path }) => path);
    join(this.#labels, "text", drawn)
      .attr("class", ({ labelStyle }) => labelStyle)
      .attr("x", ({ label }) => label.x)
      .attr("y", ({ label }) => label.y - 7)
      .text(({ text }) => text);
    join(
      this.#crosses,
      "text",
      drawn.filter(({ cross }) => cross !== ""),
    )
      .attr("class", "cross")
      .attr("x", ({ label }) => label.x)
      .attr("y", ({ label }) => label.y + 10)
      .text(({ cross }) => cross);
  }
}
