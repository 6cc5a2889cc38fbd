// Each result, shown beside its line.

import { WidgetType } from "@codemirror/view";
import type { EditorView } from "@codemirror/view";

import type { Entry } from "./answers";
import { element } from "./dom";

const longestShown = 70;

export class ResultWidget extends WidgetType {
  readonly #entry: Entry;
  readonly #reveal: (() => void) | undefined;

  /** With `reveal`, the line is a blank whose answer is still hidden. */
  constructor(entry: Entry, reveal?: () => void) {
    super();
    this.#entry = entry;
    this.#reveal = reveal;
  }

  override eq(other: ResultWidget): boolean {
    const look = (widget: ResultWidget): string => {
      const { line, shown, correct } = widget.#entry;
      return JSON.stringify([line, shown, correct, !widget.#reveal]);
    };
    return look(this) === look(other);
  }

  toDOM(view: EditorView): HTMLElement {
    if (this.#reveal) return this.#blank(view, this.#reveal);
    const { shown, correct } = this.#entry;
    const text = shown.length > longestShown ? `${shown.slice(0, longestShown)}…` : shown;
    if (correct === undefined) {
      const kind = shown.startsWith("error: ") ? "failed" : "plain";
      return element("span", { className: `result ${kind}`, title: shown }, text);
    }
    return correct
      ? element("span", { className: "result right", title: shown }, "✓ right")
      : element("span", { className: "result wrong", title: shown }, `✗ wrong: it is ${text}`);
  }

  #blank(view: EditorView, reveal: () => void): HTMLElement {
    const ariaLabel = `Your answer for line ${String(this.#entry.line)}`;
    const input = element("input", { placeholder: "answer, then Enter", ariaLabel, size: 18 });
    const button = element("button", { type: "button", onclick: reveal }, "Reveal");
    const form = element("form", { className: "blank" }, input, button);
    form.onsubmit = (event) => {
      event.preventDefault();
      const end = view.posAtDOM(form);
      const start = end - (this.#entry.predicted?.length ?? 0);
      const from = start + view.state.sliceDoc(start, end).indexOf("?");
      if (from < start || input.value.trim() === "") return;
      view.dispatch({ changes: { from, to: from + 1, insert: input.value.trim() } });
      input.value = "";
    };
    return form;
  }
}
