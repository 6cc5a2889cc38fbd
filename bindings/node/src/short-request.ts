// Writes a call of short scalars straight into memory that the engine reads. Building a string and
// having koffi convert it would cost more than the operation.
import { addressOf } from "./native.js";

const capacity = 1024;
const longestText = 64;
const longestWord = longestText + '"",'.length;
const mostWords = Math.floor((capacity - "[[]]\0".length) / longestWord);

const buffer = new ArrayBuffer(capacity);
const bytes = new Uint8Array(buffer);

export const shortRequest = addressOf(buffer);

const space = 0x20;
const quote = 0x22;
const comma = 0x2c;
const openBracket = 0x5b;
const backslash = 0x5c;
const closeBracket = 0x5d;
const tilde = 0x7e;

/** Gives the position after the text, or 0 if it is long or not plain ASCII. */
function writePlain(text: string, start: number): number {
  const length = text.length;
  if (length > longestText) return 0;
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at);
    if (code < space || code > tilde || code === quote || code === backslash) return 0;
    bytes[start + at] = code;
  }
  return start + length;
}

function writeWord(word: unknown, start: number): number {
  if (typeof word === "string") {
    bytes[start] = quote;
    const end = writePlain(word, start + 1);
    if (end === 0) return 0;
    bytes[end] = quote;
    return end + 1;
  }
  const isBare = Number.isSafeInteger(word) || word === null || typeof word === "boolean";
  return isBare ? writePlain(String(word), start) : 0;
}

/** Puts the call at `shortRequest`, or gives false if it needs the general encoder. */
export function writeShortRequest(words: readonly unknown[]): boolean {
  let count = words.length;
  while (count > 1 && words[count - 1] === undefined) count--;
  if (count > mostWords) return false;
  bytes[0] = bytes[1] = openBracket;
  let end = 1;
  for (let at = 0; at < count; at++) {
    end = writeWord(words[at], end + 1);
    if (end === 0) return false;
    bytes[end] = comma;
  }
  bytes[end] = bytes[end + 1] = closeBracket;
  bytes[end + 2] = 0;
  return true;
}
