// The box beside each `?`. What is typed in one counts as part of the lab at once, so that it is
// saved, but it is not judged until Enter moves it into the text.

import { invertedEffects, undo } from "@codemirror/commands";
import { Facet, MapMode, StateEffect, StateField } from "@codemirror/state";
import type { ChangeDesc, EditorState, Extension, SelectionRange } from "@codemirror/state";
import { Decoration, EditorView, keymap, WidgetType } from "@codemirror/view";

import { element } from "./dom";

/** Called on each change in a box. It returns false to refuse one that makes the lab too long. */
export const boxListener = Facet.define<(hasGrown: boolean) => boolean>();

class Box extends WidgetType {
  readonly input = element("input", { placeholder: "answer, then Enter", size: 18 });
  isRevealed = false;
  #isEdited = false;

  get answer(): string {
    return this.input.value.trim();
  }

  toDOM(view: EditorView): HTMLElement {
    let before = this.input.value;
    this.input.oninput = () => {
      this.#isEdited = true;
      const hasGrown = this.input.value.length > before.length;
      if (view.state.facet(boxListener).every((hear) => hear(hasGrown))) before = this.input.value;
      else this.input.value = before;
    };
    // The browser's own Undo is shared by all the boxes, and would reach into the others.
    this.input.onbeforeinput = (event) => {
      if (document.activeElement !== this.input) event.preventDefault();
    };
    this.input.onkeydown = (event) => {
      if (event.key !== "z" || !(event.ctrlKey || event.metaKey) || this.#isEdited) return;
      event.preventDefault();
      undo(view);
    };
    const form = element("form", { className: "blank" }, this.input);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#enter(view);
    };
    return form;
  }

  #enter(view: EditorView): void {
    const open = view.state.field(blanks).filter(isShowing);
    const place = open.findIndex(({ box }) => box === this);
    const [blank, next] = [open[place], open[place + 1]];
    if (!blank || this.answer === "") return;
    view.dispatch({
      changes: filling(blank),
      selection: { anchor: blank.at + this.answer.length },
    });
    if (next?.box.input.isConnected) next.box.input.focus();
    else view.focus();
  }
}

interface Blank {
  /** Where its `?` is. */
  at: number;
  box: Box;
}

function isShowing({ box }: Blank): boolean {
  return !box.isRevealed || box.answer !== "";
}

function filling({ at, box }: Blank): { from: number; to: number; insert: string } {
  return { from: at, to: at + 1, insert: box.answer };
}

/** Where the blanks are after `changes`, without those whose `?` has gone. */
function moved(all: Blank[], changes: ChangeDesc): Blank[] {
  return all.flatMap(({ at, box }) => {
    const to = changes.mapPos(at, 1, MapMode.TrackAfter);
    return to === null ? [] : [{ at: to, box }];
  });
}

function answered(state: EditorState): Blank[] {
  return state.field(blanks).filter(({ box }) => box.answer !== "");
}

const setBlanks = StateEffect.define<Blank[]>();
const restoreBlanks = StateEffect.define<Blank[]>({ map: moved });

/** A box follows its `?` through edits and runs, with what is typed in it. */
export const blanks: StateField<Blank[]> = StateField.define<Blank[]>({
  create: () => [],
  update(before, { effects, changes }) {
    const set = effects.find((effect) => effect.is(setBlanks));
    if (set || changes.empty) return set?.value ?? before;
    const restored = effects.flatMap((effect) => (effect.is(restoreBlanks) ? effect.value : []));
    return [...moved(before, changes), ...restored].sort((a, b) => a.at - b.at);
  },
  provide: (field) =>
    EditorView.decorations.from(field, (all) =>
      Decoration.set(
        all
          .filter(isShowing)
          .map(({ at, box }) => Decoration.widget({ widget: box, side: -1 }).range(at + 1)),
      ),
    ),
});

/** The lab as it is on screen, with each box's answer in place of its `?`. */
export function filledText(state: EditorState): string {
  return state.changes(answered(state).map(filling)).apply(state.doc).toString();
}

/** Moves into the text the answers on the selected lines, and on `more` lines either side. */
function enterAnswersNear(view: EditorView, more: number): false {
  const { doc, selection } = view.state;
  const lineOf = (at: number): number => doc.lineAt(at).number;
  const covers = ({ from, to }: SelectionRange, at: number): boolean =>
    lineOf(from) - more <= lineOf(at) && lineOf(at) <= lineOf(to) + more;
  const near = answered(view.state).filter(({ at }) => covers(selection.main, at));
  if (near.length > 0) view.dispatch({ changes: near.map(filling) });
  return false;
}

/** Undo brings a deleted box back, and text that is copied or moved takes its answers along. */
export const keepAnswers: Extension = [
  invertedEffects.of(({ startState, changes }) => {
    const lost = answered(startState).filter((blank) => moved([blank], changes).length === 0);
    return lost.length > 0 ? [restoreBlanks.of(lost)] : [];
  }),
  keymap.of(
    ["Alt-ArrowUp", "Alt-ArrowDown"].map((key) => ({
      key,
      run: (view) => enterAnswersNear(view, 1),
      shift: (view) => enterAnswersNear(view, 0),
    })),
  ),
  EditorView.domEventHandlers({
    copy: (_, view) => enterAnswersNear(view, 0),
    cut: (_, view) => enterAnswersNear(view, 0),
    dragstart: (_, view) => enterAnswersNear(view, 0),
  }),
];

/** Skips strings and comments, and finds each `?` that stands for a whole value. */
const blankPattern = /"(?:\\.|[^"\\])*"|\s#.*|(?<=(?:^|[:,[])\s*)\?(?=\s*(?:[,\]}#]|$))/g;

/** Gives boxes to the predictions that the engine says have blanks. */
export function placeBoxes(view: EditorView, predictions: { from: number; to: number }[]): void {
  const { doc } = view.state;
  const earlier = new Map(view.state.field(blanks).map(({ at, box }) => [at, box]));
  // A box with an answer in it stays, whatever has become of its line.
  const boxes = new Map([...earlier].filter(([, box]) => box.answer !== ""));
  for (const { from, to } of predictions) {
    const found = [...doc.sliceString(from, to).matchAll(blankPattern)];
    const places = found.filter(([text]) => text === "?").map(({ index }) => from + index);
    for (const [part, at] of places.entries()) {
      const box = earlier.get(at) ?? new Box();
      const which = places.length > 1 ? `, part ${String(part + 1)}` : "";
      box.input.ariaLabel = `Your answer for line ${String(doc.lineAt(at).number)}${which}`;
      boxes.set(at, box);
    }
  }
  const sorted = [...boxes].map(([at, box]) => ({ at, box })).sort((a, b) => a.at - b.at);
  view.dispatch({ effects: setBlanks.of(sorted) });
}

export function emptyBoxes(state: EditorState): void {
  for (const { box } of state.field(blanks)) box.input.value = "";
}

export function reveal(state: EditorState, line: number): void {
  for (const { at, box } of state.field(blanks)) {
    if (state.doc.lineAt(at).number === line) box.isRevealed = true;
  }
}

export function revealedLines(state: EditorState): Set<number> {
  const revealed = state.field(blanks).filter(({ box }) => box.isRevealed);
  return new Set(revealed.map(({ at }) => state.doc.lineAt(at).number));
}
