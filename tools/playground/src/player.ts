// Moves through a lab's stops by button, key and slider, and says what happened at each.

import type { Entry } from "./answers";
import { byId, element, onClick } from "./dom";
import type { Stop } from "./stops";

const millisecondsPerStep = 900;
/** A line of a JSON lab can hold any number of operations. */
const mostOperationsTold = 5;

export class Player {
  readonly #slider = byId("position", HTMLInputElement);
  readonly #play = byId("play", HTMLButtonElement);
  readonly #moved: () => void;
  #stops: Stop[] = [];
  #at = 0;
  #timer: number | undefined;

  constructor(moved: () => void) {
    this.#moved = moved;
    const moves: [button: string, key: string, target: () => number][] = [
      ["to-start", "Home", () => 0],
      [
        "line-back",
        "PageUp",
        () => this.#stops.findLastIndex((stop, at) => at < this.#at && !stop.collection),
      ],
      ["step-back", "ArrowLeft", () => this.#at - 1],
      ["step-on", "ArrowRight", () => this.#at + 1],
      [
        "line-on",
        "PageDown",
        () => this.#stops.findIndex((stop, at) => at > this.#at && !stop.collection),
      ],
      ["to-end", "End", () => this.#stops.length - 1],
    ];
    for (const [button, , target] of moves) {
      onClick(button, () => {
        this.#jump(target());
      });
    }
    document.addEventListener("keydown", (event) => {
      const move = moves.find(([, key]) => key === event.key);
      const hasOwnKeys = ".cm-editor, input:not(#position), textarea, select, dialog, pre";
      if (!move || event.altKey || (event.target as Element).closest(hasOwnKeys)) return;
      event.preventDefault();
      this.#jump(move[2]());
    });
    this.#slider.oninput = () => {
      this.#jump(this.#slider.valueAsNumber);
    };
    onClick("play", () => {
      this.#setPlaying(this.#timer === undefined);
    });
  }

  get stop(): Stop | undefined {
    return this.#stops[this.#at];
  }

  load(stops: Stop[], line: number): void {
    this.#stops = stops;
    this.#slider.max = String(Math.max(0, stops.length - 1));
    this.goToLine(line);
  }

  clear(): void {
    this.load([], 0);
    this.#slider.ariaValueText = null;
    byId("narration", HTMLElement).replaceChildren();
  }

  /** To the end of that line, or of the last one before it. */
  goToLine(line: number): void {
    this.#jump(this.#stops.findLastIndex((stop) => stop.line <= line));
  }

  /** To the start of that line's nth collection, or the line's end if it was not narrated. */
  goToCollection(line: number, collection: number): void {
    const at = this.#stops.findIndex(
      (stop) => stop.line === line && stop.collection === collection && stop.collecting,
    );
    if (at < 0) this.goToLine(line);
    else this.#jump(at);
  }

  narrate(isHidden: (entry: Entry) => boolean): void {
    const { line = 0, entries = [], steps = [], collection } = this.stop ?? {};
    const told = entries.slice(0, mostOperationsTold);
    const hasResult = (entry: Entry): boolean => collection === undefined && !isHidden(entry);
    const operations = told.map((entry) =>
      hasResult(entry) ? `${entry.source} → ${entry.shown}` : entry.source,
    );
    const hints = told.filter(hasResult).flatMap(({ hint }) => hint ?? []);
    const heading = line === 0 ? "Before the first line" : `Line ${String(line)}: `;
    this.#slider.ariaValueText = heading + operations.join("; ");
    byId("narration", HTMLElement).replaceChildren(
      element("h2", {}, heading, element("code", {}, operations.join("; "))),
      ...hints.map((hint) => element("p", { className: "hint" }, hint)),
      ...steps.map(({ text }) => element("p", {}, text)),
    );
  }

  #jump(at: number): void {
    this.#setPlaying(false);
    this.#move(at);
  }

  #move(at: number): void {
    if (!(at in this.#stops)) return;
    this.#at = at;
    this.#slider.value = String(at);
    this.#moved();
  }

  #setPlaying(playing: boolean): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#play.textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    const isAtEnd = (): boolean => this.#at >= this.#stops.length - 1;
    this.#move(isAtEnd() ? 0 : this.#at + 1);
    this.#timer = window.setInterval(() => {
      this.#move(this.#at + 1);
      if (isAtEnd()) this.#setPlaying(false);
    }, millisecondsPerStep);
  }
}
