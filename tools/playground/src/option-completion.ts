// Completion inside an operation's `{...}`: the names of its options, and their values.

import type { Completion } from "@codemirror/autocomplete";

import { findOption } from "./table";
import type { OptionDeclaration } from "./table";

/** A string, a comment, punctuation, or a bare word. */
const tokenPattern = /"(?:\\.|[^"\\])*"?|#.*|[[\]{},:]|[^\s[\]{},:]+/g;

/** A list or an object that has been opened and not yet closed. */
interface Level {
  isList: boolean;
  /** The keys that this object, or each object in this list, may have. */
  options: OptionDeclaration[];
  /** The keys given so far. */
  keys: string[];
}

function describeValues({ type, choices, least, most }: OptionDeclaration): string {
  if (choices) return choices.join(" | ");
  if (least === undefined) return type;
  const isBounded = most !== undefined && most < Number.MAX_SAFE_INTEGER;
  return isBounded ? `${String(least)} to ${String(most)}` : `${String(least)} or more`;
}

function keyCompletion(option: OptionDeclaration): Completion {
  const { name, summary } = option;
  const usual = option.default === null ? "" : ` The default is ${JSON.stringify(option.default)}.`;
  return { label: name, apply: `${name}: `, detail: describeValues(option), info: summary + usual };
}

function valueCompletions(option: OptionDeclaration, names: () => string[]): Completion[] {
  const words = [
    ...(option.choices ?? []),
    ...(option.type === "boolean" ? ["true", "false"] : []),
    ...(option.type === "object" ? names() : []),
    ...(option.nullable ? ["null"] : []),
  ];
  return words.map((label) => ({
    label,
    detail: label === String(option.default) ? "default" : undefined,
    info: option.summary,
  }));
}

/** The innermost level that `tokens` leave open. */
function openLevel(tokens: string[], options: OptionDeclaration[]): Level | undefined {
  const levels: Level[] = [{ isList: false, options, keys: [] }];
  for (const [at, token] of tokens.entries()) {
    const level = levels.at(-1);
    if (!level) break;
    if (token === ":") level.keys.push(tokens[at - 1]?.replaceAll('"', "") ?? "");
    if (token === "}" || token === "]") levels.pop();
    if (at > 0 && (token === "{" || token === "[")) {
      const inner = level.isList
        ? level.options
        : findOption(level.options, level.keys.at(-1))?.items;
      levels.push({ isList: token === "[", options: inner ?? [], keys: [] });
    }
  }
  return levels.at(-1);
}

/** What can follow `before`, which starts at the `{` of an operation that takes `options`. */
export function completionsInOptions(
  before: string,
  options: OptionDeclaration[],
  names: () => string[],
): Completion[] {
  const tokens = before.match(tokenPattern) ?? [];
  const level = openLevel(tokens, options);
  if (!level || level.isList) return [];
  const last = tokens.at(-1);
  if (last === "{" || last === ",") {
    return level.options.filter(({ name }) => !level.keys.includes(name)).map(keyCompletion);
  }
  const option = last === ":" ? findOption(level.options, level.keys.at(-1)) : undefined;
  return option ? valueCompletions(option, names) : [];
}
