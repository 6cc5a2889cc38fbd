// The options of operations and of a lab's run. `Heap.help` gives each one's range and default.
import type { Operation } from "./types.js";

/** Editors offer these words. Any other string compiles too, and the engine rejects it. */
type Choice<Words extends string> = Words | (string & {});

export interface Settings {
  /** The age, from 1 to 15, at which a minor collection promotes a survivor. */
  promote_age?: number | undefined;
  /** The allocations between automatic major collections, or null for none. */
  collect_every?: number | null | undefined;
}

/** These hold for one call of `runLab`. */
export interface RunOptions {
  /** Narrate each line, with up to this many like steps in a row. */
  steps?: number | undefined;
  /** Stop after this line. */
  until_line?: number | undefined;
  /** Interrupt the line `until_line` as this collection of it, counted from 1, starts. */
  until_collection?: number | undefined;
  /** The number of the text's first line. */
  first_line?: number | undefined;
  /** What to give for each line: a `LabLine`, only its result, or a `LabText`. */
  answer?: "entries" | "results" | "text" | undefined;
}

export interface ExplainOptions {
  /** One object, by its id or a lab's name for it, instead of the whole heap. */
  object?: string | undefined;
  /** How many suspects to describe. */
  suspects?: number | undefined;
}

export interface RecordOptions {
  /** The id or name of an object. The heap notes which collection frees it. */
  watch?: string | undefined;
}

export interface CompareOptions {
  /** The address at which the heap starts. */
  base?: number | undefined;
  /** The bytes added to every object. */
  header?: number | undefined;
  /** Every object's address, by id or name. */
  addresses?: Record<string, number> | undefined;
  /** Also give the working as text. */
  table?: boolean | undefined;
}

export interface SimulateOptions extends CompareOptions {
  /** The order of marking or copying. */
  order?: Choice<"depth" | "breadth"> | undefined;
  /** The address of the first copy, for `copying`. */
  to_space?: number | undefined;
  /** The write barrier, for `incremental`. */
  barrier?: Choice<"dijkstra" | "steele" | "yuasa" | "none"> | undefined;
  /** A list of `["scan"]` and `["set_field", OBJ, field, REF]`, for `incremental`. */
  script?: readonly Operation[] | undefined;
}

export interface DrawOptions {
  /** The id or name of an object to highlight, with what holds it. */
  highlight?: string | undefined;
  /** The most boxes to draw. */
  most?: number | undefined;
  /** How many like objects it takes to fold them into one box. */
  fold_from?: number | undefined;
}

export interface PlotOptions {
  format?: "svg" | "csv" | "points" | undefined;
}

export type Topic =
  | "reachability"
  | "frames"
  | "limit"
  | "finalizers"
  | "generations"
  | "barrier"
  | "leaks"
  | "mark-sweep"
  | "compacting"
  | "copying"
  | "counting"
  | "incremental";

export interface QuizOptions {
  topic?: Choice<Topic> | undefined;
  /** How hard the worksheet is, from 1 to 3. */
  level?: number | undefined;
  /** The same seed gives the same worksheet. */
  seed?: string | number | undefined;
}

/** A student's `lab`, or the `problem` that kept the host from reading it. */
export interface Submission {
  name?: string;
  lab?: string;
  /** This student's own handout. */
  handout?: string;
  problem?: string;
  /** Whether the problem is the file's size. */
  too_large?: boolean;
}

export interface CheckOptions {
  /** The sheet that the submissions fill in. */
  handout?: string | undefined;
  submissions?: readonly Submission[] | undefined;
  /** Also give each student's marks in Gradescope's format. */
  gradescope?: boolean | undefined;
  /** More submissions follow in another call, which answers for these too. */
  more?: boolean | undefined;
}

export interface GradeOptions {
  /** The Part to test, from 1 to 4. */
  part?: number | undefined;
  /** The same seed gives the same programs. */
  seed?: string | number | undefined;
  /** What the student's program printed for the last `input`. */
  output?: string | undefined;
  /** What it printed to standard error. */
  errors?: string | undefined;
  /** Why it stopped. */
  ending?: Choice<"exited" | "timed out" | "flooded"> | undefined;
  /** How it exited, in words for the report. */
  exit?: string | undefined;
  /** How long it took. */
  milliseconds?: number | undefined;
}
