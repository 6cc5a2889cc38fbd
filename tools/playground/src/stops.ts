// The places where the player can rest: before the lab, after each line, and at each step of a line
// that collects.

import type { Entry, Step } from "./answers";

/** The heap after a line or, with `collection`, as that collection of the line starts. */
export interface Moment {
  line: number;
  collection?: number;
}

export interface Stop extends Moment {
  /** The line's operations. A JSON lab may have several on a line. */
  entries: Entry[];
  /** What to narrate. */
  steps: Step[];
  /** The steps that the collection under way has taken, ending with this one. */
  collecting?: Step[];
}

function stopsOfLine(line: number, entries: Entry[]): Stop[] {
  const stops: Stop[] = [];
  let collection = 0;
  let pending: Step[] = [];
  let collecting: Step[] | undefined;
  for (const step of entries.flatMap((entry) => entry.steps ?? [])) {
    if (step.event === "begin") {
      collection += 1;
      if (pending.length > 0) stops.push({ line, collection, entries, steps: pending });
      pending = [];
      collecting = [];
    }
    if (collecting === undefined || step.event === "end" || step.event === "dropped") {
      collecting = undefined;
      pending.push(step);
    } else {
      collecting = [...collecting, step];
      stops.push({ line, collection, entries, steps: [step], collecting });
    }
  }
  return [...stops, { line, entries, steps: pending }];
}

export function byLine(entries: Entry[]): Map<number, Entry[]> {
  const lines = new Map<number, Entry[]>();
  for (const entry of entries) {
    if (!lines.has(entry.line)) lines.set(entry.line, []);
    lines.get(entry.line)?.push(entry);
  }
  return lines;
}

export function stopsOf(entries: Entry[]): Stop[] {
  const lines = [...byLine(entries)].flatMap(([line, those]) => stopsOfLine(line, those));
  return [{ line: 0, entries: [], steps: [] }, ...lines];
}
