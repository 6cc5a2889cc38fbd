// The parts of the engine's answers that the page reads. The manual describes them whole.

export interface Refusal {
  error: string;
  message: string;
  line?: number;
  column?: number;
}

export interface Operation {
  name: string;
  parameters: { name: string; kind: string; optional: boolean }[];
  result: string;
  summary: string;
}

export interface Step {
  event: string;
  text: string;
  object?: string;
  age?: number;
  from?: { object?: string; global?: string; frame?: number } | null;
}

export interface Entry {
  line: number;
  operation: unknown;
  source: string;
  shown: string;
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

export interface Arrow {
  from: string;
  to: string;
  label: string;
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

export function isError(result: unknown): result is `error: ${string}` {
  return typeof result === "string" && result.startsWith("error: ");
}

/** The part of a refused line before its mistake. The engine's columns count code points. */
export function beforeMistake(line: string, { column = 1 }: Refusal): string {
  return Array.from(line)
    .slice(0, column - 1)
    .join("");
}
