// One buffer that methods write their requests to, so that the usual call allocates nothing.
// JSON.stringify and koffi's conversion of the string would make a call take twice as long.
import { addressOf } from "./native.js";
import { closeBracket, longestWord, openBracket, writePlainOperation } from "./plain-json.js";

const mostWords = 16;
const buffer = new ArrayBuffer(mostWords * longestWord + "[[]]\0".length);
const bytes = new Uint8Array(buffer);
bytes[0] = openBracket;

export const shortRequest = addressOf(buffer);

/** Puts the call at `shortRequest`, or gives false if it needs the general encoder. */
export function writeShortRequest(words: readonly unknown[]): boolean {
  let count = words.length;
  while (count > 1 && words[count - 1] === undefined) count--;
  const end = count > mostWords ? 0 : writePlainOperation(bytes, 1, words, count);
  if (end === 0) return false;
  bytes[end] = closeBracket;
  bytes[end + 1] = 0;
  return true;
}
