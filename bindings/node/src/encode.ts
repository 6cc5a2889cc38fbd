// Turns JavaScript values into what the engine reads.

/**
 * Stands in for a value that JSON cannot hold. No parameter accepts a list of null, so the engine
 * gives that parameter's own error, in its usual order of checks.
 */
const unacceptable = "[null]";

/** The engine's limit of 64, less the request and the operation. It also stops cycles. */
const deepestArgument = 62;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isUnsafeInteger(value: unknown): value is number {
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** Whether JSON.stringify would write `value` without loss, and the engine could read it. */
function fitsJson(value: unknown, depthLeft: number): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value === "boolean" || value === null) return true;
  if (depthLeft === 0) return false;
  if (isList(value)) return Array.from(value).every((item) => fitsJson(item, depthLeft - 1));
  if (!isRecord(value) || typeof value.toJSON === "function") return false;
  return Object.keys(value).every(
    (key) => key.isWellFormed() && fitsJson(value[key], depthLeft - 1),
  );
}

function encodeJson(value: unknown): string {
  return fitsJson(value, deepestArgument) ? JSON.stringify(value) : unacceptable;
}

/** An operation's name, or one of its arguments. */
export function encodeWord(word: unknown): string {
  // JSON.stringify would drop the sign of -0, and round a large integer or give it an exponent.
  if (Object.is(word, -0)) return "-0.0";
  return isUnsafeInteger(word) ? BigInt(word).toString() : encodeJson(word);
}

export function encodeOperation(operation: unknown, encode = encodeWord): string {
  if (!isList(operation)) return unacceptable;
  // A large number is stored with an exponent, so that it is not read back as a BigInt.
  const isStored = operation[0] === "set_value";
  const words = Array.from(operation, (word) =>
    isStored && isUnsafeInteger(word) ? word.toExponential() : encode(word),
  );
  return `[${words.join()}]`;
}

function withoutUndefinedKeys(value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined));
}

/** A method's call. Unlike in a batch, an undefined last argument or option is one left out. */
export function encodeCall(words: readonly unknown[], encode = encodeWord): string {
  const given = words.slice(0, words.findLastIndex((word) => word !== undefined) + 1);
  return `[${encodeOperation(given.map(withoutUndefinedKeys), encode)}]`;
}

export function encodeRunOptions(options: unknown): string | null {
  return options === undefined ? null : encodeJson(withoutUndefinedKeys(options));
}

export function encodeQuota(quota: unknown): string {
  if (!isRecord(quota)) return encodeJson(quota);
  const members = Object.entries(quota)
    .filter(([, most]) => most !== undefined)
    .map(([key, most]) => {
      const name = key === "responseBytes" ? "response_bytes" : key;
      return `${encodeJson(name)}:${encodeJson(most)}`;
    });
  return `{${members.join()}}`;
}

export function encodeLab(lab: unknown): Uint8Array {
  if (typeof lab !== "string") return viewBytes(lab);
  if (lab.isWellFormed()) return viewBytes(Buffer.from(lab));
  // Node would quietly replace a lone surrogate. A byte that is not UTF-8 has the engine refuse it.
  const before = lab.slice(0, lab.search(/\p{Surrogate}/u));
  return Buffer.concat([Buffer.from(before), Buffer.of(0xff)]);
}

/** Checks the type, because koffi would take a number for an address. */
export function viewBytes(bytes: unknown): Uint8Array {
  if (bytes instanceof ArrayBuffer) return viewBytes(new Uint8Array(bytes));
  if (!ArrayBuffer.isView(bytes))
    throw new TypeError("expected a file's contents, as text or bytes");
  // An empty buffer may have no address, and the engine refuses NULL.
  if (bytes.byteLength === 0) return new Uint8Array(new ArrayBuffer(1), 0, 0);
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
