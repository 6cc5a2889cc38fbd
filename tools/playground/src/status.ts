// The line that tells of progress and of problems.

import { Stopped } from "./client";
import { byId } from "./dom";

const text = byId("status-text", HTMLElement);
const working = byId("working", HTMLElement);
const bar = byId("progress", HTMLProgressElement);
let jobs = 0;

export function say(message: string, isProblem = false): void {
  text.textContent = message;
  text.classList.toggle("problem", isProblem);
}

export function showProgress(share: number): void {
  bar.value = share;
}

/** Offers Stop while the job lasts, and reports its failure. */
export async function watch(job: () => Promise<void>): Promise<void> {
  jobs += 1;
  bar.removeAttribute("value");
  const slow = setTimeout(() => (working.hidden = false), 250);
  try {
    await job();
  } catch (error) {
    if (!(error instanceof Stopped))
      say(error instanceof Error ? error.message : String(error), true);
  } finally {
    clearTimeout(slow);
    jobs -= 1;
    if (jobs === 0) working.hidden = true;
  }
}
