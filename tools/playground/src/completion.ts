// Offers the words that can stand at the cursor, going by the engine's table of operations.

import { acceptCompletion, autocompletion, completionKeymap } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";

import { completionsInOptions } from "./option-completion";
import { findOperation, optionsFor } from "./table";
import type { Operation, OptionDeclaration, Parameter } from "./table";

/** A string, a comment, the arrow, or a bare word. */
const wordPattern = /"(?:\\.|[^"\\])*"?|#.*|=>|(?:(?!=>)\S)+/g;

/** The kinds of parameter and result that an object's name can fill, and their other words. */
type Kinds = Partial<Record<string, string[]>>;
const parametersWithObjects: Kinds = { object: [], reference: ["null"] };
const resultsWithObjects: Kinds = { id: [], ids: [], "id or null": ["null"] };

const kindsWithBooleans = ["flag", "value"];

function split(line: string, operations: Operation[]): [Operation | undefined, string[]] {
  const [first = "", ...words] = line.match(wordPattern) ?? [];
  return [findOperation(operations, first.toLowerCase()), words];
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

function wordsFor(parameter: Parameter | undefined, names: () => string[]): string[] {
  const { kind = "", choices = [] } = parameter ?? {};
  const others = parametersWithObjects[kind];
  if (others) return [...names(), ...others];
  return kindsWithBooleans.includes(kind) ? ["true", "false"] : choices;
}

/** What can follow `before`, the start of a line, outside any options. */
function completionsAfter(
  before: string,
  operations: Operation[],
  names: () => string[],
): Completion[] {
  if (before.trim() === "") {
    return operations.map(({ name, usage, summary }) => ({
      label: name,
      detail: usage.slice(name.length).trim(),
      info: summary,
    }));
  }
  // A stand-in for the word being typed shows whether that word is part of a string or a comment.
  const [operation, words] = split(`${before}x`, operations);
  if (!operation || /^["#]/.test(words.at(-1) ?? "")) return [];
  if (!words.includes("=>")) {
    return wordsFor(operation.parameters[words.length - 1], names).map((label) => ({ label }));
  }
  const others = resultsWithObjects[operation.result];
  return others ? [...names(), ...others].map((label) => ({ label })) : [];
}

/** If `before` has reached its operation's `{`: the text from there, and the options it takes. */
function optionsIn(
  before: string,
  operations: Operation[],
): [text: string, options: OptionDeclaration[]] | undefined {
  const [operation, words] = split(before, operations);
  const at = operation?.parameters.findIndex(({ kind }) => kind === "options") ?? -1;
  if (!operation || !words[at]?.startsWith("{") || words.includes("=>")) return undefined;
  const start = [...before.matchAll(wordPattern)][at + 1]?.index;
  return [before.slice(start), optionsFor(operation, words[0]?.replaceAll('"', "") ?? "")];
}

function complete(context: CompletionContext, operations: Operation[]): CompletionResult | null {
  const { doc } = context.state;
  const line = doc.lineAt(context.pos);
  const before = doc.sliceString(line.from, context.pos);
  const names = (): string[] => namesGiven(doc.iterLines(1, line.number), operations);
  const inOptions = optionsIn(before, operations);
  const word = context.matchBefore(inOptions ? /[^\s[\]{},:"#]*/ : /[^\s[\]{},>"#]*/);
  // Few people know the options by heart, so their list opens before a letter is typed.
  if (!word || (word.text === "" && !context.explicit && !inOptions)) return null;
  const withoutWord = (text: string): string => text.slice(0, text.length - word.text.length);
  const options = inOptions
    ? completionsInOptions(withoutWord(inOptions[0]), inOptions[1], names)
    : completionsAfter(withoutWord(before), operations, names);
  // A finished word needs no list, which would only take over the arrow keys.
  const isFinished = (text: string): boolean => options.some(({ label }) => label === text);
  if (isFinished(word.text) && !context.explicit) return null;
  // While this holds the list is filtered at once, so a quick Tab never meets a stale one.
  const validFor = (text: string): boolean => /^\w+$/.test(text) && !isFinished(text);
  return { from: word.from, options, validFor };
}

/** Tab or a click accepts a completion. Enter never does, so it always starts a line. */
export function completion(operations: () => Operation[]): Extension {
  return [
    autocompletion({
      override: [(context) => complete(context, operations())],
      // Accepting the name of an option goes on to offer its values.
      activateOnCompletion: ({ apply }) => apply !== undefined,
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
