// Each result, shown beside its line, and the reason for each failure, shown under it.

import { WidgetType } from "@codemirror/view";
import type { EditorView } from "@codemirror/view";

import { isTooLarge } from "./answers";
import type { Entry } from "./answers";
import { element } from "./dom";

const longestShown = 70;

function describe(entry: Entry): [kind: string, text: string] {
  const { shown, hint, correct, blank, slip } = entry;
  if (slip) return ["slip", `cannot be read: ${slip.message}`];
  const text = shown.length > longestShown ? `${shown.slice(0, longestShown)}…` : shown;
  if (correct === false) return ["wrong", `✗ wrong: it is ${text}`];
  if (correct && !blank) return ["right", "✓ right"];
  return [hint !== undefined || isTooLarge(entry) ? "failed" : "plain", text];
}

export class ResultWidget extends WidgetType {
  readonly #properties: { className: string; textContent: string; title: string };

  constructor(entry: Entry) {
    super();
    const [kind, textContent] = describe(entry);
    const title = entry.slip ? "" : entry.shown;
    this.#properties = { className: `result ${kind}`, textContent, title };
  }

  override eq(other: ResultWidget): boolean {
    return JSON.stringify(this.#properties) === JSON.stringify(other.#properties);
  }

  toDOM(): HTMLElement {
    return element("span", this.#properties);
  }
}

export class HintWidget extends WidgetType {
  readonly #hint: string;

  constructor(hint: string) {
    super();
    this.#hint = hint;
  }

  override eq(other: HintWidget): boolean {
    return this.#hint === other.#hint;
  }

  toDOM(): HTMLElement {
    return element("div", { className: "hint" }, this.#hint);
  }
}

/** Stands in for the result of a line that has a blank. */
export class RevealWidget extends WidgetType {
  readonly #reveal: (line: number) => void;

  constructor(reveal: (line: number) => void) {
    super();
    this.#reveal = reveal;
  }

  toDOM(view: EditorView): HTMLElement {
    const button = element("button", { type: "button", className: "reveal" }, "Reveal");
    button.onclick = () => {
      this.#reveal(view.state.doc.lineAt(view.posAtDOM(button)).number);
    };
    return button;
  }
}
