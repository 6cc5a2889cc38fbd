// The picture and the panels, which show one moment of one run.

import { isError } from "./answers";
import type { Entry, Picture } from "./answers";
import { MemoryChart } from "./chart";
import { byId, onClick } from "./dom";
import { PictureView } from "./picture";
import type { Places } from "./places";
import type { Stop } from "./stops";
import type { Operation } from "./table";
import { TextbookPanel } from "./textbook";
import type { Outcome } from "./worker";

export type Run = Outcome & { places: Places };

/** The heap at one moment. Each call rejects with `Stopped` once its run is out of date. */
export interface HeapAt {
  draw(highlight: string | undefined): Promise<Picture>;
  inspect(id: string): Promise<string>;
  ask: (operation: unknown[]) => Promise<unknown>;
}

export class Views {
  readonly chart: MemoryChart;
  readonly #textbook: TextbookPanel;
  readonly #picture: PictureView;
  readonly #tabs = byId("tabs", HTMLFormElement);
  readonly #stage = byId("stage", HTMLElement);
  readonly #caption = byId("caption", HTMLElement);
  readonly #report = byId("report", HTMLElement);
  readonly #contents = byId("contents", HTMLElement);
  #selected: string | undefined;

  constructor(changed: () => void, jump: (line: number, collection: number) => void) {
    this.chart = new MemoryChart(jump);
    this.#textbook = new TextbookPanel(changed);
    this.#picture = new PictureView(byId("picture", SVGSVGElement), (key) => {
      this.#selected = key === this.#selected ? undefined : key;
      byId("tab-why", HTMLInputElement).checked = true;
      this.#showPanel();
      changed();
    });
    this.#tabs.onchange = () => {
      this.#showPanel();
      changed();
    };
    onClick("zoom-in", () => {
      this.#picture.zoomBy(1.4);
    });
    onClick("zoom-out", () => {
      this.#picture.zoomBy(1 / 1.4);
    });
    onClick("fit", () => {
      this.#picture.fit();
    });
  }

  offerChoices(table: Operation[]): void {
    this.#textbook.offerChoices(table);
  }

  adopt(entries: Entry[], isNewLab: boolean): void {
    if (isNewLab) this.#selected = undefined;
    this.#textbook.adopt(entries, isNewLab);
    this.#picture.reset();
    // The legend has only the kinds of arrow that the lab makes.
    const has = (wanted: string): boolean =>
      entries.some(({ steps }) => steps?.some(({ event }) => event === wanted));
    byId("legend-ephemeron", HTMLElement).hidden = !has("store_ephemeron");
    byId("legend-weak", HTMLElement).hidden = !has("store_ephemeron") && !has("store_weak");
  }

  clear(): void {
    this.#clearPanels();
    this.#picture.clear();
    this.#caption.textContent = "";
  }

  /** Clears all but the picture, which stays as a guide while typing, faded and marked as old. */
  fade(): void {
    this.#clearPanels();
    this.#stage.classList.add("stale");
    this.#caption.textContent &&= "Out of date: from before your last edit.";
  }

  async show(run: Run, stop: Stop, heap: HeapAt, hasQuestions: boolean): Promise<void> {
    const { line, collection } = stop;
    const picture = await heap.draw(this.#selected);
    const showsGarbage = collection === undefined && !hasQuestions;
    this.#picture.show({ picture, places: run.places, stop, showsGarbage });
    this.#stage.classList.remove("stale");
    this.#caption.textContent = picture.caption;

    const tab = this.#showPanel();
    if (tab === "memory") {
      // While a question is open, the chart does not show what is to come.
      const { points } = run;
      this.chart.show(hasQuestions ? points.filter((at) => (at.line ?? 0) <= line) : points, line);
    }
    if (tab === "textbook") await this.#textbook.refresh(heap.ask);
    if (tab === "why") await this.#explain(heap, this.#selected);
  }

  async #explain(heap: HeapAt, object: string | undefined): Promise<void> {
    const report = await heap.ask(["explain", { object }]);
    this.#contents.textContent = object === undefined ? "" : await heap.inspect(object);
    this.#report.textContent = isError(report)
      ? `${object ?? "The heap"} cannot be explained at this point (${report}).`
      : (report as { text: string }).text;
  }

  /** Shows the chosen tab and returns its name. The others would go stale, so they are emptied. */
  #showPanel(): unknown {
    const tab = new FormData(this.#tabs).get("tab");
    for (const panel of document.querySelectorAll<HTMLElement>(".panel")) {
      panel.hidden = panel.id !== tab;
    }
    this.#clearPanels(tab);
    return tab;
  }

  #clearPanels(except?: unknown): void {
    if (except !== "memory") this.chart.clear();
    if (except !== "textbook") this.#textbook.clear();
    if (except !== "why") this.#report.textContent = this.#contents.textContent = "";
  }
}
