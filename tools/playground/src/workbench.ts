// Keeps the editor, the player, the picture and the panels on one lab and one moment.

import { isError } from "./answers";
import type { Entry, Operation, Refusal } from "./answers";
import { MemoryChart } from "./chart";
import { Client } from "./client";
import { byId, onClick } from "./dom";
import { Editor } from "./editor";
import { PictureView } from "./picture";
import { Places } from "./places";
import { Player } from "./player";
import { say, showProgress, watch } from "./status";
import { stopsOf } from "./stops";
import type { Moment, Stop } from "./stops";
import { TextbookPanel } from "./textbook";
import type { Outcome } from "./worker";

const millisecondsAfterTyping = 250;

function summary(entries: Entry[]): string {
  if (entries.some(({ shown }) => shown === "error: too large")) {
    return "A line is too large for this page, which allows 2 million objects and a billion steps.";
  }
  const judged = entries.filter(({ correct }) => correct !== undefined);
  const right = judged.filter(({ correct }) => correct).length;
  return judged.length === 0
    ? ""
    : `Predictions: ${String(right)} of ${String(judged.length)} right.`;
}

export class Workbench {
  readonly client = new Client(showProgress);
  readonly editor: Editor;
  readonly chart = new MemoryChart((line, collection) => {
    this.#player.goToCollection(line, collection);
  });
  readonly #player = new Player(() => {
    this.#refresh();
  });
  readonly #textbook = new TextbookPanel(() => {
    this.#refresh();
  });
  readonly #picture = new PictureView(byId("picture", SVGSVGElement), (key) => {
    this.#select(key);
  });
  readonly #tabs = byId("tabs", HTMLFormElement);
  readonly #revealed = new Set<number>();
  #shown: (Outcome & { lab: string; places: Places }) | undefined;
  #selected: string | undefined;
  #typing: number | undefined;
  #refreshes = 0;
  #refreshing = Promise.resolve();

  constructor(edited: (text: string) => void) {
    this.editor = new Editor(byId("editor", HTMLElement), {
      edited: (text) => {
        edited(text);
        clearTimeout(this.#typing);
        this.#typing = window.setTimeout(() => {
          this.#run(false);
        }, millisecondsAfterTyping);
      },
      revealed: (line) => {
        this.#revealed.add(line);
        this.editor.showResults(this.#shown?.entries ?? [], this.#isHidden);
        this.#player.goToLine(line);
      },
      choseLine: (line) => {
        this.#player.goToLine(line);
      },
    });
    this.#tabs.onchange = () => {
      this.#refresh();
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
    onClick("stop", () => {
      this.client.stop();
      say("Stopped. Edit the lab to run it again.", true);
    });
  }

  open(text: string): void {
    clearTimeout(this.#typing);
    this.editor.open(text);
    this.#revealed.clear();
    this.#selected = undefined;
    this.#shown = undefined;
    this.#run(true);
  }

  /** One operation on an empty heap. */
  ask(operation: unknown[], lab = "", moment: Moment = { line: 0 }): Promise<unknown> {
    return this.client.use((engine) => engine.ask(lab, moment, operation));
  }

  readonly #isHidden = (entry: Entry): boolean =>
    entry.blank === true && !this.#revealed.has(entry.line);

  #run(isNewLab: boolean): void {
    if (this.client.busy) this.client.stop();
    const lab = this.editor.text;
    void watch(async () => {
      if (this.editor.operations.length === 0) {
        this.editor.operations = (await this.ask(["help"])) as Operation[];
      }
      const outcome = await this.client.use<Outcome | Refusal>((engine) =>
        engine.run(lab, innerWidth < 600),
      );
      if (lab !== this.editor.text) return;
      byId("stage", HTMLElement).classList.toggle("stale", "error" in outcome);
      if ("error" in outcome) {
        this.editor.showRefusal(outcome);
        say(`Line ${String(outcome.line ?? 1)}: ${outcome.message}`, true);
        return;
      }
      const { entries } = outcome;
      this.#shown = { ...outcome, lab, places: new Places(outcome.plan) };
      this.editor.showResults(entries, this.#isHidden);
      this.#textbook.adopt(entries, isNewLab);
      this.#picture.reset();
      say(summary(entries));
      this.#player.load(stopsOf(entries), this.#lineToShow(entries, isNewLab));
    });
  }

  /** Before an open question; else where the user is typing, or before the first garbage goes. */
  #lineToShow(entries: Entry[], isNewLab: boolean): number {
    const question = entries.find(this.#isHidden);
    if (question) return question.line - 1;
    if (!isNewLab) return this.editor.cursorLine;
    const frees = entries.find(({ steps }) => steps?.some(({ event }) => event === "free"));
    return frees?.steps?.[0]?.event === "begin" ? frees.line - 1 : Infinity;
  }

  #select(key: string): void {
    this.#selected = key === this.#selected ? undefined : key;
    byId("tab-why", HTMLInputElement).checked = true;
    this.#refresh();
  }

  /** One redraw runs at a time, and those overtaken while they wait are skipped. */
  #refresh(): void {
    const stop = this.#player.stop;
    if (!stop) return;
    this.editor.markCurrent(stop.line);
    this.#player.narrate(this.#isHidden);
    const turn = ++this.#refreshes;
    this.#refreshing = this.#refreshing.then(async () => {
      if (turn === this.#refreshes) await watch(() => this.#redraw(stop));
    });
  }

  async #redraw({ line, collection, collecting = [] }: Stop): Promise<void> {
    const shown = this.#shown;
    if (!shown) return;
    const { lab, entries, places, points } = shown;
    const moment = { line, collection };
    const picture = await this.client.use((engine) => engine.draw(lab, moment, this.#selected));
    if (shown !== this.#shown) return;
    const hasQuestions = entries.some(this.#isHidden);
    const showsGarbage = collection === undefined && !hasQuestions;
    this.#picture.show({ picture, places, collecting, showsGarbage });
    byId("caption", HTMLElement).textContent = picture.caption;

    const tab = new FormData(this.#tabs).get("tab");
    for (const panel of document.querySelectorAll<HTMLElement>(".panel"))
      panel.hidden = panel.id !== tab;
    const ask = (operation: unknown[]): Promise<unknown> => this.ask(operation, lab, moment);
    // While a question is open, the chart does not show what is to come.
    if (tab === "memory")
      this.chart.show(
        hasQuestions ? points.filter((point) => (point.line ?? 0) <= line) : points,
        line,
      );
    if (tab === "textbook") await this.#textbook.refresh(ask);
    if (tab === "why") {
      const report = await ask(["explain", { object: this.#selected }]);
      byId("report", HTMLElement).textContent = isError(report)
        ? `${this.#selected ?? "The heap"} cannot be explained at this point (${report}).`
        : (report as { text: string }).text;
    }
  }
}
