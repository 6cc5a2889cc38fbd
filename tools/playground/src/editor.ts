// The lab's text, with its results, mistakes and answer boxes laid over it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import type { DecorationSet, ViewUpdate } from "@codemirror/view";

import { beforeMistake } from "./answers";
import type { Entry, Refusal } from "./answers";
import * as boxes from "./blanks";
import { completion } from "./completion";
import { largestLab, tooLarge } from "./lab";
import { labColours } from "./language";
import { warn } from "./notice";
import { HintWidget, ResultWidget, RevealWidget } from "./results";
import { findOperation } from "./table";
import type { Operation } from "./table";

interface Listener {
  /** The user changed the text or an answer box. A rewrite replaces all the text at once. */
  edited(text: string, isRewrite: boolean): void;
  /** The text to run has changed, which typing in a box does not do. */
  outdated(isRewrite: boolean): void;
  revealed(line: number): void;
  choseLine(line: number): void;
}

/** Decorations that are replaced whole. Until then they follow their line, unless it is edited. */
class Marks {
  readonly #replace = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes, startState: { doc } }) => {
      changes.iterChangedRanges((from, to) => {
        const [filterFrom, filterTo] = [doc.lineAt(from).from, doc.lineAt(to).to];
        marks = marks.update({ filter: () => false, filterFrom, filterTo });
      });
      return effects.find((effect) => effect.is(this.#replace))?.value ?? marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });

  set(view: EditorView, marks: DecorationSet): void {
    view.dispatch({ effects: this.#replace.of(marks) });
  }
}

/** Whether one change took away all of a text that was more than a word. */
function isRewrite({ startState, changes }: ViewUpdate): boolean {
  const text = startState.doc.toString();
  const [start, end] = [text.length - text.trimStart().length, text.trimEnd().length];
  let coversAll = false;
  changes.iterChangedRanges((from, to) => (coversAll ||= from <= start && to >= end));
  return /\s/.test(text.trim()) && coversAll;
}

/**
 * Whether an edit leaves the lab within the size limit, with a warning if it does not. A stored lab
 * may be past the limit already, so an edit that adds nothing always fits.
 */
function fits(state: EditorState, hasGrown: boolean): boolean {
  const isTooLarge = hasGrown && boxes.filledText(state).length > largestLab;
  if (isTooLarge) warn(`That was not added. ${tooLarge}`);
  return !isTooLarge;
}

export class Editor {
  operations: Operation[] = [];
  readonly #results = new Marks();
  readonly #current = new Marks();
  readonly #revealButton: RevealWidget;
  readonly #extensions: Extension;
  readonly #view: EditorView;

  constructor(parent: HTMLElement, listener: Listener) {
    this.#revealButton = new RevealWidget((line) => {
      boxes.reveal(this.#view.state, line);
      listener.revealed(line);
    });
    this.#extensions = [
      lintGutter(),
      lineNumbers({
        domEventHandlers: {
          click: (view, block) => {
            listener.choseLine(view.state.doc.lineAt(block.from).number);
            return true;
          },
        },
      }),
      history(),
      completion(() => this.operations),
      boxes.keepAnswers,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      labColours,
      placeholder("# A title, then one operation a line, such as: alloc 16 as A"),
      boxes.blanks,
      this.#results.field,
      this.#current.field,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The lab", tabindex: "0" }),
      EditorState.transactionFilter.of((edit) =>
        !edit.docChanged || fits(edit.state, edit.newDoc.length > edit.startState.doc.length)
          ? edit
          : [],
      ),
      boxes.boxListener.of((hasGrown) => {
        if (!fits(this.#view.state, hasGrown)) return false;
        listener.edited(boxes.filledText(this.#view.state), false);
        return true;
      }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        const rewritten = isRewrite(update);
        listener.outdated(rewritten);
        if (update.transactions.some((edit) => edit.annotation(Transaction.remote))) return;
        listener.edited(boxes.filledText(update.state), rewritten);
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  /** The lab, without the answers that are still in their boxes. */
  get text(): string {
    return this.#view.state.doc.toString();
  }

  get cursorLine(): number {
    return this.#view.state.doc.lineAt(this.#view.state.selection.main.head).number;
  }

  get revealedLines(): Set<number> {
    return boxes.revealedLines(this.#view.state);
  }

  focus(): void {
    this.#view.focus();
  }

  /** Starts a new undo history, so that Undo cannot bring back another lab. */
  open(doc: string): void {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  /** Takes another tab's edit. Only the part that differs is replaced, so the cursor stays. */
  follow(text: string): void {
    const before = this.text;
    const shorter = Math.min(before.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === text[head]) head += 1;
    while (head + tail < shorter && before.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
    boxes.emptyBoxes(this.#view.state); // That tab has seen their answers, as part of the text.
    this.#view.dispatch({
      changes: {
        from: head,
        to: before.length - tail,
        insert: text.slice(head, text.length - tail),
      },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      filter: false,
    });
  }

  showResults(entries: Entry[], isHidden: (entry: Entry) => boolean): void {
    const widgets = entries
      .filter((entry) => !this.#onlySucceeded(entry) || entry.predicted !== undefined)
      .map((entry) => {
        const widget =
          isHidden(entry) && !entry.slip ? this.#revealButton : new ResultWidget(entry);
        return Decoration.widget({ widget, side: 1 }).range(this.#predictionOf(entry).to);
      });
    const hints = entries.flatMap((entry) => {
      if (entry.hint === undefined || isHidden(entry)) return [];
      const widget = new HintWidget(entry.hint);
      return Decoration.widget({ widget, side: 1, block: true }).range(this.#line(entry.line).to);
    });
    this.#results.set(this.#view, Decoration.set([...widgets, ...hints], true));
    const questions = entries.filter(({ blank }) => blank);
    boxes.placeBoxes(
      this.#view,
      questions.map((entry) => this.#predictionOf(entry)),
    );
    this.showMistakes(entries.flatMap(({ slip }) => slip ?? []));
  }

  /** The answer boxes stay, since they may hold answers. */
  clearResults(): void {
    this.#results.set(this.#view, Decoration.none);
    this.#current.set(this.#view, Decoration.none);
    this.showMistakes([]);
  }

  showMistakes(mistakes: Refusal[]): void {
    const diagnostics = mistakes.map((mistake): Diagnostic => {
      const { from: start, text } = this.#line(mistake.line ?? 1);
      const offset = beforeMistake(text, mistake).length;
      const from = start + offset;
      const to = from + (/^\S*/.exec(text.slice(offset))?.[0].length ?? 0);
      return { from, to, message: mistake.message, severity: "error" };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  markCurrent(line: number): void {
    const { from } = this.#line(line);
    const marks = line === 0 ? [] : [Decoration.line({ class: "current-line" }).range(from)];
    this.#current.set(this.#view, Decoration.set(marks));
    if (this.#view.contentDOM.contains(document.activeElement)) return;
    // Only the editor scrolls. On a phone, the page must stay on the picture.
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(from);
    if (top < scrollDOM.scrollTop || bottom + 8 > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  /** Whether its result is the `true` of an operation such as a store, not a value read back. */
  #onlySucceeded({ operation, shown }: Entry): boolean {
    if (shown !== "true" || !Array.isArray(operation)) return false;
    return findOperation(this.operations, operation[0])?.result === "true";
  }

  #line(number: number): { from: number; to: number; text: string } {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  /** Where the line's prediction is. Without one, the empty range between operation and comment. */
  #predictionOf({ line, source, predicted = "" }: Entry): { from: number; to: number } {
    const { from: lineStart, to: lineEnd, text } = this.#line(line);
    const start = text.indexOf(source);
    if (start < 0) return { from: lineEnd, to: lineEnd };
    const from = lineStart + text.indexOf(predicted, start + source.length);
    return { from, to: from + predicted.length };
  }
}
