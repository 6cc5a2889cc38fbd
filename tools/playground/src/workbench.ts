// Runs the lab, and keeps the editor, the player and the views on that run and on one moment of it.

import type { Remote } from "comlink";

import { isTooLarge } from "./answers";
import type { Entry, Refusal } from "./answers";
import { Client, Stopped } from "./client";
import { byId, onClick } from "./dom";
import { Editor } from "./editor";
import { Places } from "./places";
import { Player } from "./player";
import { say, showProgress, watch } from "./status";
import { stopsOf } from "./stops";
import type { Stop } from "./stops";
import type { Operation } from "./table";
import { Views } from "./views";
import type { HeapAt, Run } from "./views";
import type { Outcome, Service } from "./worker";

const millisecondsAfterTyping = 250;
/** How long an edited lab's last results stay, so that a quick run replaces them without a blink. */
const millisecondsOutOfDate = 500;

function located({ line = 1, message }: Refusal): string {
  return `Line ${String(line)}: ${message}`;
}

function summary(entries: Entry[]): string {
  if (entries.some(isTooLarge)) {
    return "A line is too large for this page, which allows 2 million objects, a billion steps and 30 MB of results.";
  }
  const judged = entries.filter(({ correct, blank }) => correct !== undefined && !blank);
  const right = judged.filter(({ correct }) => correct).length;
  return judged.length === 0
    ? ""
    : `Predictions: ${String(right)} of ${String(judged.length)} right.`;
}

export class Workbench {
  readonly editor: Editor;
  readonly #client = new Client(showProgress);
  readonly #player = new Player(() => {
    this.#refresh();
  });
  readonly #views = new Views(
    () => {
      this.#refresh();
    },
    (line, collection) => {
      this.#player.goToCollection(line, collection);
    },
  );
  /** The run of the text as it is now, once there is one. */
  #run: Run | undefined;
  #revealed = new Set<number>();
  /** True until the open lab has had its first run. */
  #isNewLab = true;
  #typing: number | undefined;
  #expiry: number | undefined;
  #refreshes = 0;
  #refreshing = Promise.resolve();

  constructor(edited: (text: string, isRewrite: boolean) => void) {
    this.editor = new Editor(byId("editor", HTMLElement), {
      edited,
      outdated: (isRewrite) => {
        this.#restart(isRewrite, millisecondsAfterTyping);
      },
      revealed: (line) => {
        if (!this.#run) return; // The run to come will show it.
        this.#showResults(this.#run);
        this.#player.goToLine(line);
      },
      choseLine: (line) => {
        this.#player.goToLine(line);
      },
    });
    onClick("stop", () => {
      this.#abandonRun();
      this.#clear();
      say("Stopped. Edit the lab to run it again.", true);
    });
  }

  open(text: string): void {
    this.editor.open(text);
    this.#restart(true, 0);
  }

  /** Takes another tab's edit of the open lab. */
  follow(text: string): void {
    this.editor.follow(text);
  }

  repaint(): void {
    this.#views.chart.repaint();
  }

  readonly #isHidden = (entry: Entry): boolean =>
    entry.blank === true && (entry.slip !== undefined || !this.#revealed.has(entry.line));

  #abandonRun(): void {
    clearTimeout(this.#typing);
    clearTimeout(this.#expiry);
    this.#run = undefined;
    if (this.#client.busy) this.#client.stop();
  }

  #clear(): void {
    this.#clearResults();
    this.#views.clear();
  }

  #clearResults(): void {
    this.editor.clearResults();
    this.#player.clear();
    say("");
  }

  #restart(isNewLab: boolean, delay: number): void {
    this.#abandonRun();
    this.#isNewLab ||= isNewLab;
    if (isNewLab) this.#clear();
    this.#typing = window.setTimeout(() => {
      this.#expiry = window.setTimeout(() => {
        if (!this.#run) this.#clearResults();
        this.#views.fade();
        this.#refresh();
      }, millisecondsOutOfDate);
      void watch(() => this.#runLab());
    }, delay);
  }

  async #runLab(): Promise<void> {
    const lab = this.editor.text;
    if (this.editor.operations.length === 0) {
      const help = await this.#client.use((engine) => engine.ask("", { line: 0 }, ["help"]));
      this.editor.operations = help as Operation[];
      this.#views.offerChoices(this.editor.operations);
    }
    const outcome = await this.#client
      .use<Outcome | Refusal>((engine) => engine.run(lab, innerWidth < 600))
      .catch(this.#fail);
    if ("error" in outcome) {
      clearTimeout(this.#expiry);
      this.#clearResults();
      this.#views.fade();
      this.editor.showMistakes([outcome]);
      say(located(outcome), true);
      return;
    }
    const { entries } = outcome;
    this.#run = { ...outcome, places: new Places(outcome.plan) };
    this.#showResults(this.#run);
    this.#views.adopt(entries, this.#isNewLab);
    const slip = entries.find((entry) => entry.slip)?.slip;
    say(slip ? located(slip) : summary(entries), slip !== undefined);
    this.#player.load(stopsOf(entries), this.#lineToShow(entries));
    this.#isNewLab = false;
  }

  readonly #fail = (error: unknown): never => {
    if (!(error instanceof Stopped)) {
      this.#abandonRun();
      this.#clear();
    }
    throw error;
  };

  #showResults({ entries }: Run): void {
    this.#revealed = this.editor.revealedLines;
    this.editor.showResults(entries, this.#isHidden);
  }

  /**
   * Where the player starts: before the first unanswered blank if there is one, else at the cursor
   * after an edit, else before the first collection that frees something.
   */
  #lineToShow(entries: Entry[]): number {
    const question = entries.find(this.#isHidden);
    if (question) return question.line - 1;
    if (!this.#isNewLab) return this.editor.cursorLine;
    const frees = entries.find(({ steps }) => steps?.some(({ event }) => event === "free"));
    return frees?.steps?.[0]?.event === "begin" ? frees.line - 1 : Infinity;
  }

  /** One redraw runs at a time, and those overtaken while they wait are skipped. */
  #refresh(): void {
    const [run, stop] = [this.#run, this.#player.stop];
    if (!run || !stop) return;
    this.editor.markCurrent(stop.line);
    this.#player.narrate(this.#isHidden);
    const turn = ++this.#refreshes;
    const redraw = async (): Promise<void> => {
      const hasQuestions = run.entries.some(this.#isHidden);
      await this.#views.show(run, stop, this.#heapAt(run, stop), hasQuestions);
      clearTimeout(this.#expiry);
    };
    this.#refreshing = this.#refreshing.then(async () => {
      if (turn === this.#refreshes) await watch(() => redraw().catch(this.#fail));
    });
  }

  #heapAt(run: Run, { line, collection }: Stop): HeapAt {
    const moment = { line, collection };
    const use = async <T>(job: (engine: Remote<Service>) => Promise<T>): Promise<T> => {
      if (run !== this.#run) throw new Stopped();
      return this.#client.use(job);
    };
    return {
      draw: (highlight) => use((engine) => engine.draw(run.lab, moment, highlight)),
      inspect: (id) => use((engine) => engine.inspect(run.lab, moment, id)),
      ask: (operation) => use((engine) => engine.ask(run.lab, moment, operation)),
    };
  }
}
