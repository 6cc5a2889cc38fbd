// Colours for lab text. The engine, not this, decides what a lab means.

import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";

/** These match only a whole word, so that a value such as `3rd` or `as-is` stays plain. */
const operator = /^(=>|(as|\?)(?=[\s,\]}]|$))/;
const literal = /^(o\d+(\.\.o\d+)?|-?\d+(\.\d+)?([eE][+-]?\d+)?|null|true|false)(?=[\s,:\]}]|=>|$)/;

export const labColours: Extension = [
  StreamLanguage.define<{ isJson?: boolean }>({
    startState: () => ({}),
    token(stream, state) {
      const startsLine = stream.string.slice(0, stream.pos).trim() === "";
      if (stream.eatSpace()) return null;
      state.isJson ??= "[/".includes(stream.peek() ?? "");
      if (stream.match(state.isJson ? /^\/\/.*/ : /^#.*/)) return "comment";
      if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
      if (stream.match(operator)) return "operator";
      if (stream.match(literal)) return "number";
      if (stream.match(/^\w[^\s,:\]}]*/)) return startsLine ? "keyword" : null;
      stream.next();
      return null;
    },
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(classHighlighter),
];
