// The panel that runs a textbook collector on the heap as it is at the player's stop.

import { isError } from "./answers";
import type { Entry, Layout, Simulation } from "./answers";
import { byId, onClick } from "./dom";
import { drawStrips } from "./strip";
import { findOperation, findOption, optionsFor } from "./table";
import type { Operation } from "./table";

type Ask = (operation: unknown[]) => Promise<unknown>;

export class TextbookPanel {
  readonly #form = byId("collector-form", HTMLFormElement);
  readonly #collector = byId("collector", HTMLSelectElement);
  readonly #barrier = byId("barrier", HTMLSelectElement);
  readonly #script = byId("script", HTMLInputElement);
  readonly #slider = byId("collector-step", HTMLInputElement);
  #shown: [Simulation, Layout] | undefined;
  #simulate: Operation | undefined;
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

  /** Fills the menus with the collectors and barriers that `simulate` declares. */
  offerChoices(table: Operation[]): void {
    this.#simulate = findOperation(table, "simulate");
    const fill = (menu: HTMLSelectElement, choices: string[] = []): void => {
      menu.replaceChildren(...choices.map((choice) => new Option(choice)));
    };
    fill(this.#collector, this.#simulate?.parameters[0]?.choices);
    fill(this.#barrier, findOption(this.#simulate?.options, "barrier")?.choices);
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
    // A lab with blanks does not open on this tab, which would give their answers away.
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
    byId("script-options", HTMLElement).hidden = !this.#takesScript;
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

  get #takesScript(): boolean {
    const options = this.#simulate && optionsFor(this.#simulate, this.#collector.value);
    return findOption(options, "script") !== undefined;
  }

  #options(): object {
    if (!this.#takesScript) return {};
    try {
      return {
        barrier: this.#barrier.value,
        script: JSON.parse(this.#script.value || "[]") as unknown,
      };
    } catch {
      return { script: this.#script.value }; // Not a list, so the engine refuses it.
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
