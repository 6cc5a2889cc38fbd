// A slip is a prediction that the engine cannot read, for which it refuses the whole lab. On the
// page, as in `heaplab check`, a slip costs only its own line.

import { beforeMistake } from "./answers";
import type { Entry, Refusal } from "./answers";

const mostSlips = 50;

/** Runs the lab with a blank in place of each slip, and returns that text with its entries. */
export function runDespiteSlips(
  lab: string,
  run: (lab: string) => Entry[] | Refusal,
): { lab: string; entries: Entry[] } | Refusal {
  const lines = lab.split("\n");
  const slips = new Map<number, { slip: Refusal; predicted: string }>();
  let answer = run(lab);
  while (!Array.isArray(answer)) {
    const { line = 0 } = answer;
    const text = lines[line - 1] ?? "";
    const arrow = beforeMistake(text, answer).lastIndexOf("=>");
    // If the line is refused even with a blank, the mistake was not in its prediction.
    const earlier = slips.get(line)?.slip;
    if (earlier || arrow < 0 || slips.size === mostSlips) return earlier ?? answer;
    slips.set(line, { slip: answer, predicted: text.slice(arrow + "=>".length).trim() });
    lines[line - 1] = `${text.slice(0, arrow)}=> ?`;
    answer = run(lines.join("\n"));
  }
  const entries = answer.map((entry) => ({ ...entry, ...slips.get(entry.line) }));
  return { lab: lines.join("\n"), entries };
}
