// Memory over time.

import {
  Chart,
  Filler,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
} from "chart.js";
import type { ChartDataset } from "chart.js";

import type { MemoryPoint } from "./answers";
import { byId } from "./dom";

Chart.register(Filler, Legend, LinearScale, LineController, LineElement, PointElement);

export class MemoryChart {
  readonly #canvas = byId("chart", HTMLCanvasElement);
  readonly #jump: (line: number, collection: number) => void;
  #chart: Chart<"line"> | undefined;
  #points: MemoryPoint[] = [];
  #line = 0;

  /** `collection` counts from 1 within the line. It is 0 for the line's end. */
  constructor(jump: (line: number, collection: number) => void) {
    this.#jump = jump;
  }

  show(points: MemoryPoint[], line: number): void {
    this.#line = line;
    if (points === this.#points) return this.#chart?.draw();
    this.#points = points;
    this.#paint();
  }

  clear(): void {
    this.#chart?.destroy();
    this.#chart = undefined;
    this.#points = [];
  }

  /** A canvas does not follow the theme by itself. */
  repaint(): void {
    if (this.#chart) this.#paint();
  }

  #paint(): void {
    const ink = this.#colour("ink");
    const axis = (text: string) => ({
      type: "linear" as const,
      min: 0,
      title: { display: true, text, color: ink },
      ticks: { color: ink, precision: 0, includeBounds: false, maxRotation: 0 },
      grid: { color: this.#colour("line") },
    });
    this.#chart?.destroy();
    this.#chart = new Chart<"line">(this.#canvas, {
      type: "line",
      data: { datasets: this.#datasets() },
      options: {
        animation: false,
        maintainAspectRatio: false,
        elements: { point: { radius: 0 }, line: { borderWidth: 2 } },
        scales: {
          x: { ...axis("Allocations"), max: Math.max(1, this.#points.at(-1)?.allocations ?? 0) },
          y: axis("Bytes"),
        },
        plugins: { legend: { position: "right", labels: { color: ink, usePointStyle: true } } },
        onClick: ({ x }, _, chart) => {
          this.#choose(chart.scales.x?.getValueForPixel(x ?? 0) ?? 0);
        },
      },
      plugins: [
        {
          id: "now",
          afterDraw: (chart) => {
            this.#drawNow(chart);
          },
        },
      ],
    });
  }

  #colour(name: string): string {
    const probe = this.#canvas.style;
    probe.color = `var(--${name})`;
    return getComputedStyle(this.#canvas).color;
  }

  #datasets(): ChartDataset<"line">[] {
    const used = (point: MemoryPoint): number => point.old_bytes + point.young_bytes;
    const series = (
      label: string,
      colour: string,
      value: (point: MemoryPoint) => number | null,
    ) => ({
      label,
      borderColor: this.#colour(colour),
      backgroundColor: this.#colour(colour),
      data: this.#points.map((point) => ({ x: point.allocations, y: value(point) ?? NaN })),
    });
    const dots = { showLine: false, pointRadius: this.#points.length > 150 ? 2.5 : 5 };
    return [
      {
        ...series("minor", "young-edge", (p) => (p.minors ? used(p) : null)),
        ...dots,
        pointStyle: "triangle",
      },
      {
        ...series("major", "ink", (p) => (p.majors ? used(p) : null)),
        ...dots,
        pointRadius: 6,
        pointStyle: "rect",
      },
      {
        ...series("limit", "bad", (p) => p.limit),
        borderDash: [7, 4],
        stepped: true,
        pointStyle: "line",
      },
      {
        ...series("old (below)", "old-edge", (p) => p.old_bytes),
        fill: true,
        backgroundColor: this.#colour("old"),
      },
      {
        ...series("young (above)", "young-edge", used),
        fill: true,
        backgroundColor: this.#colour("young"),
      },
    ];
  }

  #drawNow({ ctx, scales, chartArea }: Pick<Chart, "ctx" | "scales" | "chartArea">): void {
    const now = this.#points.findLast((point) => (point.line ?? 0) <= this.#line);
    ctx.fillStyle = this.#colour("accent");
    const x = scales.x?.getPixelForValue(now?.allocations ?? 0) ?? 0;
    ctx.fillRect(x - 1.5, chartArea.top, 3, chartArea.height);
  }

  #choose(allocations: number): void {
    const distance = (point: MemoryPoint): number => Math.abs(point.allocations - allocations);
    const least = Math.min(...this.#points.map(distance));
    const nearest = this.#points.filter((point) => distance(point) === least);
    const chosen = nearest.find((point) => point.minors + point.majors > 0) ?? nearest[0];
    if (!chosen) return;
    const collections = this.#points
      .slice(0, this.#points.indexOf(chosen) + 1)
      .filter((point) => point.line === chosen.line)
      .reduce((sum, point) => sum + point.minors + point.majors, 0);
    this.#jump(chosen.line ?? 0, collections);
  }
}
