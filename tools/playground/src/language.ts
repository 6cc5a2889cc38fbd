// Colours for lab text. The engine, not this, decides what a lab means.

import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";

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
