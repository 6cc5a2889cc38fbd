// Writes a batch of operations as the NUL-terminated JSON that the engine reads. Checking a batch
// and passing it to JSON.stringify instead makes running it take 1.4 times as long.
import { encodeOperation, isList } from "./encode.js";
import {
  closeBracket,
  comma,
  longestWord,
  openBracket,
  writePlainOperation,
} from "./plain-json.js";

const usualOperationBytes = 40;

/** For an operation's brackets, the comma or bracket after it, and the NUL. */
const punctuationBytes = 4;

function withRoom(bytes: Buffer, used: number, wanted: number): Buffer {
  const needed = used + wanted + punctuationBytes;
  if (needed <= bytes.length) return bytes;
  const larger = Buffer.allocUnsafe(Math.max(needed, 2 * bytes.length));
  bytes.copy(larger, 0, 0, used);
  return larger;
}

export function encodeBatch(operations: unknown): Uint8Array | string {
  // The engine refuses what is not a list, and says why.
  if (!isList(operations)) return "null";
  let bytes: Buffer = Buffer.allocUnsafe(
    operations.length * usualOperationBytes + punctuationBytes,
  );
  bytes[0] = openBracket;
  let used = 1;
  for (let at = 0; at < operations.length; at++) {
    if (at !== 0) bytes[used++] = comma;
    const operation = operations[at];
    let end = 0;
    if (isList(operation)) {
      bytes = withRoom(bytes, used, operation.length * longestWord);
      end = writePlainOperation(bytes, used, operation, operation.length);
    }
    if (end === 0) {
      const text = encodeOperation(operation);
      const length = Buffer.byteLength(text);
      bytes = withRoom(bytes, used, length);
      end = used + bytes.write(text, used, length);
    }
    used = end;
  }
  bytes[used] = closeBracket;
  bytes[used + 1] = 0;
  return bytes;
}
