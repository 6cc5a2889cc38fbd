// The parts of the engine's answers that the page reads. The manual describes them whole.

export interface Refusal {
  error: string;
  message: string;
  line?: number;
  column?: number;
}

/** Where a reference is kept: a global, a frame's local, an object's field or a table's pair. */
export interface Slot {
  global?: string;
  frame?: number;
  object?: string;
  table?: string;
  key?: string;
}

export interface Step {
  event: string;
  text: string;
  object?: string;
  age?: number;
  from?: Slot | null;
  slot?: Slot;
  /** An id or null, except in `store_value`. */
  value?: unknown;
}

export interface Entry {
  line: number;
  operation: unknown;
  result: unknown;
  source: string;
  shown: string;
  /** Why the operation failed. Only this tells a failure from a stored string like "error: ...". */
  hint?: string;
  name?: string;
  predicted?: string;
  blank?: boolean;
  correct?: boolean;
  steps?: Step[];
  /** Added by the page: why the engine could not read this line's prediction. */
  slip?: Refusal;
}

export interface Box {
  key: string;
  region: "roots" | "old" | "nursery";
  lines: string[];
  objects: number;
  ranges: [string, string][];
  garbage: boolean;
  finalizer_pending: boolean;
  highlighted: boolean;
}

export type ArrowKind = "weak" | "ephemeron";

export interface Arrow {
  from: string;
  to: string;
  /** Absent for ordinary references. */
  kind?: ArrowKind;
  label: string;
  references: number;
  remembered: boolean;
  highlighted: boolean;
}

export interface Picture {
  boxes: Box[];
  arrows: Arrow[];
  caption: string;
}

export interface MemoryPoint {
  allocations: number;
  line: number | null;
  young_bytes: number;
  old_bytes: number;
  limit: number | null;
  minors: number;
  majors: number;
}

export interface Layout {
  before: Record<string, number>;
  sizes: Record<string, number>;
}

export interface Simulation extends Partial<Layout> {
  steps: (Step & { to?: number; scan?: number; free?: number; count?: number })[];
  steps_left_out: number;
  freed: string[];
  addresses?: Record<string, number>;
  to_space?: number;
  text: string;
}

/** For operations that answer with an object, where no string can be a stored value. */
export function isError(result: unknown): result is `error: ${string}` {
  return typeof result === "string" && result.startsWith("error: ");
}

/** Whether the line passed a limit, or ran but has a result that is too large to show. */
export function isTooLarge({ result, shown, hint }: Entry): boolean {
  return shown === "error: too large" && (hint !== undefined || result !== shown);
}

/** The part of a refused line before its mistake. The engine's columns count code points. */
export function beforeMistake(line: string, { column = 1 }: Refusal): string {
  return Array.from(line)
    .slice(0, column - 1)
    .join("");
}
