// The panel that runs a textbook collector on the heap as it is at the player's stop.

import { isError } from "./answers";
import type { Entry, Layout, Simulation } from "./answers";
import { byId, onClick } from "./dom";
import { drawStrips } from "./strip";

type Ask = (operation: unknown[]) => Promise<unknown>;

export class TextbookPanel {
  readonly #form = byId("collector-form", HTMLFormElement);
  readonly #collector = byId("collector", HTMLSelectElement);
  readonly #barrier = byId("barrier", HTMLSelectElement);
  readonly #script = byId("script", HTMLInputElement);
  readonly #slider = byId("collector-step", HTMLInputElement);
  #shown: [Simulation, Layout] | undefined;
  #names = new Map<string, string>();

  constructor(changed: () => void) {
    this.#form.onchange = changed;
    this.#form.onsubmit = (event) => {
      event.preventDefault();
    };
    this.#slider.oninput = () => {
      this.#draw();
    };
    for (const [button, steps] of [
      ["collector-back", -1],
      ["collector-on", 1],
    ] as const) {
      onClick(button, () => {
        this.#slider.stepUp(steps);
        this.#draw();
      });
    }
  }

  /** Takes the lab's names, and the collector that it first simulates. */
  adopt(entries: Entry[], isNewLab: boolean): void {
    this.#names = new Map(entries.flatMap(({ name, shown }) => (name ? [[shown, name]] : [])));
    if (!isNewLab) return;
    const [, collector, options] = (entries
      .map(({ operation }) => operation)
      .find((operation) => Array.isArray(operation) && operation[0] === "simulate") ??
      []) as unknown[];
    const { script, barrier } = (options ?? {}) as Record<string, unknown>;
    const choose = (menu: HTMLSelectElement, wanted: unknown): void => {
      menu.selectedIndex = Math.max(
        0,
        [...menu.options].findIndex(({ value }) => value === wanted),
      );
    };
    // The working would give a worksheet's answers away.
    const tab = collector && !entries.some(({ blank }) => blank) ? "tab-textbook" : "tab-memory";
    byId(tab, HTMLInputElement).checked = true;
    choose(this.#collector, collector);
    choose(this.#barrier, barrier);
    this.#script.value = script ? JSON.stringify(script) : "";
  }

  clear(): void {
    this.#shown = undefined;
    this.#slider.max = "0";
    byId("collector-table", HTMLElement).textContent = "";
    this.#draw();
  }

  async refresh(ask: Ask): Promise<void> {
    const collector = this.#collector.value;
    byId("incremental-options", HTMLElement).hidden = collector !== "incremental";
    const simulation = await ask(["simulate", collector, { table: true, ...this.#options() }]);
    const table = byId("collector-table", HTMLElement);
    if (isError(simulation)) {
      this.#shown = undefined;
      table.textContent = simulation.endsWith("too large")
        ? "This heap is too large to simulate here. Use the heaplab command."
        : 'A script is a list like [["scan"], ["set_field", "A", "next", null]] that names only reachable objects.';
    } else {
      // Counting and incremental marking give no addresses of their own.
      const { before, steps, text } = simulation as Simulation;
      const layout = before ? simulation : await ask(["simulate", "mark-sweep", { table: true }]);
      this.#shown = isError(layout) ? undefined : [simulation as Simulation, layout as Layout];
      table.textContent = text;
      this.#slider.max = String(steps.length);
      this.#slider.value = this.#slider.max;
    }
    this.#draw();
  }

  #options(): object {
    if (this.#collector.value !== "incremental") return {};
    try {
      return {
        barrier: this.#barrier.value,
        script: JSON.parse(this.#script.value || "[]") as unknown,
      };
    } catch {
      return { script: null };
    }
  }

  #draw(): void {
    byId("collector-working", HTMLElement).hidden = !this.#shown;
    if (!this.#shown) return;
    const [simulation, layout] = this.#shown;
    const count = this.#slider.valueAsNumber;
    drawStrips(byId("strips", HTMLElement), simulation, layout, count, this.#names);
    const cut = count === simulation.steps.length && simulation.steps_left_out > 0;
    const told = simulation.steps[count - 1]?.text ?? "Before the first step.";
    byId("collector-narration", HTMLElement).textContent = cut
      ? `${told} The strip stops here, ${String(simulation.steps_left_out)} steps short of the end.`
      : told;
  }
}
