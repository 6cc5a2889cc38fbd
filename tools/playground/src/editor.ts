import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { DecorationSet } from "@codemirror/view";

import type { Entry, Operation, Refusal } from "./answers";
import { completions, labColours } from "./language";
import { ResultWidget } from "./results";

interface Listener {
  edited(text: string): void;
  revealed(line: number): void;
  choseLine(line: number): void;
}

/** Decorations that are replaced whole, and follow the text until then. */
class Marks {
  readonly #replace = StateEffect.define<DecorationSet>();
  readonly field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(this.#replace))?.value ?? marks.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });

  set(view: EditorView, marks: DecorationSet): void {
    view.dispatch({ effects: this.#replace.of(marks) });
  }
}

export class Editor {
  operations: Operation[] = [];
  readonly #results = new Marks();
  readonly #current = new Marks();
  readonly #listener: Listener;
  readonly #extensions: Extension;
  readonly #view: EditorView;

  constructor(parent: HTMLElement, listener: Listener) {
    this.#listener = listener;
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
      keymap.of([...defaultKeymap, ...historyKeymap]),
      labColours,
      autocompletion({ override: [completions(() => this.operations)], icons: false }),
      this.#results.field,
      this.#current.field,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "The lab", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) listener.edited(this.text);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get cursorLine(): number {
    return this.#view.state.doc.lineAt(this.#view.state.selection.main.head).number;
  }

  /** Undo does not reach back into another lab. */
  open(doc: string): void {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  showResults(entries: Entry[], isHidden: (entry: Entry) => boolean): void {
    const widgets = entries
      .filter((entry) => entry.shown !== "true" || entry.predicted !== undefined)
      .map((entry) => {
        const reveal = (): void => {
          this.#listener.revealed(entry.line);
        };
        const widget = new ResultWidget(entry, isHidden(entry) ? reveal : undefined);
        return Decoration.widget({ widget, side: 1 }).range(this.#endOf(entry));
      });
    this.#results.set(this.#view, Decoration.set(widgets, true));
    this.#view.dispatch(setDiagnostics(this.#view.state, []));
  }

  showRefusal({ message, line = 1, column = 1 }: Refusal): void {
    const { from: start, text } = this.#line(line);
    const before = Array.from(text)
      .slice(0, column - 1)
      .join("");
    const from = start + before.length;
    const to = from + (/^\S*/.exec(text.slice(before.length))?.[0].length ?? 0);
    this.#results.set(this.#view, Decoration.none);
    this.#view.dispatch(
      setDiagnostics(this.#view.state, [{ from, to, message, severity: "error" }]),
    );
  }

  markCurrent(line: number): void {
    const { from } = this.#line(line);
    const marks = line === 0 ? [] : [Decoration.line({ class: "current-line" }).range(from)];
    this.#current.set(this.#view, Decoration.set(marks));
    if (this.#view.hasFocus) return;
    // Only the editor scrolls. On a phone, the page must stay on the picture.
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(from);
    if (top < scrollDOM.scrollTop || bottom + 8 > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  #line(number: number): { from: number; to: number; text: string } {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  /** Just after the operation and its prediction, ahead of any comment. */
  #endOf({ line, source, predicted = "" }: Entry): number {
    const { from, to, text } = this.#line(line);
    const start = text.indexOf(source);
    return start < 0
      ? to
      : from + text.indexOf(predicted, start + source.length) + predicted.length;
  }
}
