// Writes operations of short ASCII strings, safe integers, booleans and null straight into bytes.
// Each function gives the position after what it wrote, or 0 if it met anything else.

const longestText = 64;

/** The room that writePlainOperation needs for each word. */
export const longestWord = longestText + '"",'.length;

export const comma = 0x2c;
export const openBracket = 0x5b;
export const closeBracket = 0x5d;
const space = 0x20;
const quote = 0x22;
const backslash = 0x5c;
const tilde = 0x7e;

function writeText(bytes: Uint8Array, start: number, text: string): number {
  const length = text.length;
  if (length > longestText) return 0;
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code < space || code > tilde || code === quote || code === backslash) return 0;
    bytes[start + at] = code;
  }
  return start + length;
}

function writeWord(bytes: Uint8Array, start: number, word: unknown): number {
  if (typeof word === "string") {
    bytes[start] = quote;
    const end = writeText(bytes, start + 1, word);
    if (end === 0) return 0;
    bytes[end] = quote;
    return end + 1;
  }
  const isInteger = Number.isSafeInteger(word) && !Object.is(word, -0);
  const isBare = isInteger || word === null || typeof word === "boolean";
  return isBare ? writeText(bytes, start, String(word)) : 0;
}

/** Writes the first `count` words as a JSON array. */
export function writePlainOperation(
  bytes: Uint8Array,
  start: number,
  words: readonly unknown[],
  count: number,
): number {
  if (count === 0) return 0;
  bytes[start] = openBracket;
  let end = start;
  for (let at = 0; at < count; at++) {
    end = writeWord(bytes, end + 1, words[at]);
    if (end === 0) return 0;
    bytes[end] = comma;
  }
  bytes[end] = closeBracket;
  return end + 1;
}
