// Turns the engine's answers into values and errors.
import { isRecord } from "./encode.js";
import { HeapError, RefusedError, type ErrorCode } from "./errors.js";

const errorPrefix = "error: ";
const quote = 0x22;

interface Refusal {
  error: ErrorCode;
  message: string;
  line?: number;
  column?: number;
}

/** Throws if the answer is a refusal. */
export function decodeAnswer(answer: string): unknown {
  const value: unknown = JSON.parse(answer);
  if (Array.isArray(value) || !isRecord(value) || !("error" in value)) return value;
  const { error, message, line, column } = value as unknown as Refusal;
  throw new RefusedError(error, message, line, column);
}

/** Whether a result has the form of a failure. A string stored in a field can have it too. */
export function readsAsError(result: unknown): result is `error: ${string}` {
  return typeof result === "string" && result.startsWith(errorPrefix);
}

export function failure(result: string, operation: string): HeapError {
  const code = result.slice(errorPrefix.length) as ErrorCode;
  return new HeapError(code, `${operation}: ${code}`);
}

/** The result of a request of one operation. Throws if it is an error. */
export function decodeResult(answer: string, operation: string): unknown {
  // The usual answers are read directly, because JSON.parse would nearly double a call's time.
  const isPlainText = answer.charCodeAt(1) === quote && answer[0] === "[" && !answer.includes("\\");
  if (!isPlainText) {
    if (answer === "[true]") return true;
    if (answer === "[null]") return null;
  }
  const result = isPlainText ? answer.slice(2, -2) : (decodeAnswer(answer) as unknown[])[0];
  if (readsAsError(result)) throw failure(result, operation);
  return result;
}
