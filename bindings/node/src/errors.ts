/** An operation's error without its `error: ` prefix, a refusal's `error`, or `closed`. */
export type ErrorCode =
  | "invalid arguments"
  | "unknown operation"
  | "no frame"
  | "unknown object"
  | "object freed"
  | "invalid size"
  | "invalid count"
  | "invalid limit"
  | "invalid field"
  | "invalid value"
  | "invalid name"
  | "invalid finalizer"
  | "invalid setting"
  | "out of memory"
  | "too large"
  | "interrupted"
  | "host out of memory"
  | "internal error"
  | "invalid request"
  | "closed";

/** A call on a heap failed. `code` says why. */
export class HeapError extends Error {
  override name = "HeapError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A request, lab or quota was refused whole, and nothing ran. */
export class RefusedError extends HeapError {
  override name = "RefusedError";

  /** `line` and `column` count from 1, and are undefined if the fault has no position. */
  constructor(
    code: ErrorCode,
    reason: string,
    readonly line?: number,
    readonly column?: number,
  ) {
    const position = line === undefined ? "" : `line ${String(line)}, column ${String(column)}: `;
    super(code, position + reason);
  }
}
