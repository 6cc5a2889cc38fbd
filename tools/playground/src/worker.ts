// Runs the engine off the page's thread. Going back in a lab means running it again, up to there.

import { expose } from "comlink";

import { isError } from "./answers";
import type { Entry, MemoryPoint, Picture, Refusal } from "./answers";
import { loadEngine } from "./engine";
import type { Heap } from "./engine";
import { planLayout } from "./plan";
import type { Plan } from "./plan";
import { runDespiteSlips } from "./slips";
import { stopsOf } from "./stops";
import type { Moment, Stop } from "./stops";

export interface Outcome {
  /** The text that ran, to give to `draw` and `ask`. */
  lab: string;
  entries: Entry[];
  points: MemoryPoint[];
  plan: Plan;
}

const quota = { objects: 2_000_000, work: 1_000_000_000, response_bytes: 30_000_000 };
/** After this many steps of one kind in a row, the narration sums up the rest. */
const likeStepsShown = 60;
const boxesShown = 250;
const millisecondsForPlanning = 150;

let newHeap: () => Heap;
/** The latest heap, kept since several questions are usually asked about one moment. */
let kept: { heap: Heap; lab: string; moment: Moment } | undefined;

function freshHeap(lab: string, moment: Moment): Heap {
  kept?.heap.close();
  const heap = newHeap();
  kept = { heap, lab, moment };
  heap.setQuota(quota);
  heap.call("record", true); // For the chart, and so that reports can cite lines.
  return heap;
}

function heapAt(lab: string, { line, collection }: Moment): Heap {
  if (kept?.lab === lab && kept.moment.line === line && kept.moment.collection === collection) {
    return kept.heap;
  }
  const heap = freshHeap(lab, { line, collection });
  heap.replay(lab, { until_line: line, until_collection: collection });
  return heap;
}

function heapToAsk(lab: string, moment: Moment): Heap {
  const heap = heapAt(lab, moment);
  heap.setQuota(quota); // The lab may have used up its work.
  return heap;
}

function ask(lab: string, moment: Moment, operation: unknown[]): unknown {
  return heapToAsk(lab, moment).call(...operation);
}

/** All that an object holds, in the engine's own text, which has names and keeps numbers exact. */
function inspect(lab: string, moment: Moment, id: string): string {
  const [entry] = heapToAsk(lab, moment).runLab(`inspect ${id}`) as [Entry];
  return entry.hint === undefined ? `${entry.source} → ${entry.shown}` : "";
}

function draw(lab: string, moment: Moment, highlight?: string): Picture {
  const picture = ask(lab, moment, ["draw", { most: boxesShown, highlight }]);
  if (!isError(picture)) return picture as Picture;
  // The chosen object may not be in the heap at this moment.
  if (highlight !== undefined) return draw(lab, moment);
  throw new Error(picture);
}

/** Whether it stores a value, a weak reference or an ephemeron, which need room in the layout. */
function needsRoom(stop: Stop | undefined): boolean {
  return stop?.steps.some(({ event }) => event.startsWith("store_")) ?? false;
}

/**
 * Pictures that between them have nearly every box at its largest: the heap before each collection
 * and each popped frame, after each run of lines that need room, and at the end.
 */
function picturesToPlan(lab: string, entries: Entry[], last: Moment, quick: boolean): Picture[] {
  const pictures = [draw(lab, last)];
  const deadline = performance.now() + millisecondsForPlanning;
  const stops = stopsOf(entries);
  const moments = stops.flatMap(({ line, collection, steps }): Moment[] => {
    if (steps[0]?.event === "pop_frame") return [{ line: line - 1 }];
    return steps[0]?.event === "begin" ? [{ line, collection }] : [];
  });
  const fullest = stops.filter((stop, at) => needsRoom(stop) && !needsRoom(stops[at + 1]));
  for (const moment of quick ? [...moments, ...fullest] : []) {
    if (performance.now() < deadline) pictures.splice(-1, 0, draw(lab, moment));
  }
  return pictures;
}

const service = {
  async start(module: WebAssembly.Module, progress: (share: number) => void): Promise<void> {
    newHeap = await loadEngine(module, (share) => {
      progress(share);
    });
  },

  run(text: string, downwards: boolean): Outcome | Refusal {
    const began = performance.now();
    // The line is filled in after the run, so that the run's own heap serves for its last moment.
    const last: Moment = { line: -1 };
    const ran = runDespiteSlips(text, (lab) =>
      freshHeap(lab, last).runLab(lab, { steps: likeStepsShown }),
    );
    if ("error" in ran) return ran;
    const { lab, entries } = ran;
    last.line = entries.at(-1)?.line ?? 0;
    const quick = performance.now() - began < millisecondsForPlanning;
    // A lab that turns recording off has no chart.
    const chart = ask(lab, last, ["plot", { format: "points" }]);
    const points = isError(chart) ? [] : (chart as { points: MemoryPoint[] }).points;
    return {
      lab,
      entries,
      points,
      plan: planLayout(picturesToPlan(lab, entries, last, quick), downwards),
    };
  },

  draw,
  ask,
  inspect,

  async explainSnapshot(file: File): Promise<string> {
    const heap = newHeap();
    const { message } = heap.importSnapshot(new Uint8Array(await file.arrayBuffer()));
    const report = message ?? heap.call("explain");
    heap.close();
    return typeof report === "string" ? report : (report as { text: string }).text;
  },
};

export type Service = typeof service;

expose(service);
