// Stores and reads the values of fields exactly, where plain JSON would lose a difference.
import { decodeAnswer, decodeResult, failure, readsAsError } from "./decode.js";
import { encodeCall, encodeLab, encodeWord, isUnsafeInteger } from "./encode.js";
import type { Handle } from "./handle.js";
import { native } from "./native.js";
import type { LabLine, ObjectDescription, ObjectId, Value } from "./types.js";

function encodeWordOrBigInt(word: unknown): string {
  return typeof word === "bigint" ? word.toString() : encodeWord(word);
}

export function setValue(handle: Handle, object: ObjectId, field: string, value: Value): void {
  decodeResult(handle.answer(["set_value", object, field, value], encodeWordOrBigInt), "set_value");
}

export function getValue(handle: Handle, object: ObjectId, field: string): Value | null {
  const words = ["get_value", object, field];
  const answer = handle.answer(words);
  const [result] = decodeAnswer(answer) as [Value | null];
  if (isUnsafeInteger(result) && /^\[-?\d+]$/.test(answer)) return BigInt(answer.slice(1, -1));
  if (!readsAsError(result)) return result;

  // Only a lab's entry tells a failure from a stored string, so ask again as a lab.
  const lab = encodeLab(encodeCall(words));
  const [entry] = handle.ask(native.runLab, lab, lab.length, null) as [LabLine];
  if (entry.hint !== undefined) throw failure(entry.result as string, "get_value");
  if (entry.result !== result) throw failure(result, "get_value");
  return result;
}

export function inspect(handle: Handle, object: ObjectId): ObjectDescription {
  const description = handle.call("inspect", object) as ObjectDescription;
  const values = description.values ?? {};
  for (const [field, value] of Object.entries(values)) {
    // JSON.parse may have rounded it.
    if (isUnsafeInteger(value)) values[field] = getValue(handle, object, field) ?? value;
  }
  return description;
}
