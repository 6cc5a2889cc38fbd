// Colours and completion for lab text. The engine, not this, decides what a lab means.

import type { CompletionSource } from "@codemirror/autocomplete";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";

import type { Operation } from "./answers";

export const labColours: Extension = [
  StreamLanguage.define({
    token(stream) {
      const startsLine = stream.string.slice(0, stream.pos).trim() === "";
      if (stream.eatSpace()) return null;
      if (stream.match(/^(#|\/\/).*/)) return "comment";
      if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
      if (stream.match(/^(=>|as\b|\?)/)) return "operator";
      if (stream.match(/^(o?\d+|null|true|false)\b/)) return "number";
      if (stream.match(/^\w[^\s,:\]}]*/)) return startsLine ? "keyword" : null;
      stream.next();
      return null;
    },
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(classHighlighter),
];

/** Operations at the start of a line, and the lab's own names after that. */
export function completions(operations: () => Operation[]): CompletionSource {
  return (context) => {
    const word = context.matchBefore(/\w*/);
    if (!word || (word.text === "" && !context.explicit)) return null;
    const before = context.state.sliceDoc(context.state.doc.lineAt(word.from).from, word.from);
    if (before.includes("#") || before.endsWith(" as ")) return null;
    if (before.trim() !== "") {
      const names = context.state.sliceDoc(0, word.from).matchAll(/^[^#\n]* as (\w+)/gm);
      return { from: word.from, options: [...names].map(([, label = ""]) => ({ label })) };
    }
    const options = operations().map(({ name, parameters, summary }) => ({
      label: name,
      detail: parameters.map((each) => (each.optional ? `[${each.name}]` : each.name)).join(" "),
      info: summary,
    }));
    return { from: word.from, options };
  };
}
