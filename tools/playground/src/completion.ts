// Offers the words that can stand at the cursor, going by the engine's table of operations.

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

import type { Operation } from "./answers";

/** A string, a comment, the arrow, or a bare word. */
const wordPattern = /"(?:\\.|[^"\\])*"?|#.*|=>|(?:(?!=>)\S)+/g;

/** The kinds in `help` that an object's name can fill, each with what else it takes. */
type Kinds = Partial<Record<string, string[]>>;
const parametersWithObjects: Kinds = { object: [], reference: ["null"] };
const resultsWithObjects: Kinds = { id: [], ids: [], "id or null": ["null"] };

function split(line: string, operations: Operation[]): [Operation | undefined, string[]] {
  const [first = "", ...words] = line.match(wordPattern) ?? [];
  return [operations.find(({ name }) => name === first.toLowerCase()), words];
}

function namesGiven(lines: Iterable<string>, operations: Operation[]): string[] {
  const names = new Set<string>();
  for (const line of lines) {
    const [operation, words] = split(line, operations);
    const required = operation?.parameters.filter(({ optional }) => !optional).length;
    const at = words.findIndex((word, at) => at >= (required ?? Infinity) && /^as$/i.test(word));
    const name = at < 0 ? undefined : words[at + 1];
    if (name !== undefined) names.add(name);
  }
  return [...names];
}

/** What can follow `before`, the start of a line. */
function optionsAfter(
  before: string,
  operations: Operation[],
  names: () => string[],
): Completion[] {
  if (before.trim() === "") {
    return operations.map(({ name, parameters, summary }) => ({
      label: name,
      detail: parameters.map((each) => (each.optional ? `[${each.name}]` : each.name)).join(" "),
      info: summary,
    }));
  }
  // A stand-in for the word being typed shows whether that word is part of a string or a comment.
  const [operation, words] = split(`${before}x`, operations);
  if (!operation || /^["#]/.test(words.at(-1) ?? "")) return [];
  const parameter = operation.parameters[words.length - 1];
  const others = words.includes("=>")
    ? resultsWithObjects[operation.result]
    : parametersWithObjects[parameter?.kind ?? ""];
  return others ? [...names(), ...others].map((label) => ({ label })) : [];
}

function complete(context: CompletionContext, operations: Operation[]): CompletionResult | null {
  const word = context.matchBefore(/[^\s[\]{},>"#]*/);
  if (!word || (word.text === "" && !context.explicit)) return null;
  const { doc } = context.state;
  const line = doc.lineAt(word.from);
  const options = optionsAfter(doc.sliceString(line.from, word.from), operations, () =>
    namesGiven(doc.iterLines(1, line.number), operations),
  );
  // A finished word needs no list, which would only take over the arrow keys.
  const isFinished = !context.explicit && options.some(({ label }) => label === word.text);
  return isFinished ? null : { from: word.from, options };
}

/** Tab or a click accepts a completion. Enter never does, so it always starts a line. */
export function completion(operations: () => Operation[]): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, operations())],
      icons: false,
      defaultKeymap: false,
      interactionDelay: 0,
    }),
    keymap.of([
      ...completionKeymap.filter(({ key }) => key !== "Enter"),
      { key: "Tab", run: acceptCompletion },
    ]),
  ];
}
