// A strip of addresses, as a textbook collector's steps leave it.

import type { Layout, Simulation } from "./answers";
import { element } from "./dom";

const mostCells = 400;

const notes: Record<string, string | undefined> = {
  mark: "✓",
  keep: "✓",
  grey: "grey",
  barrier: "grey",
  black: "black",
};

interface Cell {
  id: string;
  address: number;
  state: string;
  note: string;
}

/** The heap's cells, and the copies in to-space, after the simulation's first `count` steps. */
function replay(simulation: Simulation, layout: Layout, count: number): [Cell[], Cell[]] {
  const from = new Map(
    Object.entries(layout.before)
      .slice(0, mostCells)
      .map(([id, address]): [string, Cell] => [id, { id, address, state: "", note: "" }]),
  );
  const copies = new Map<string, Cell>();
  for (const step of simulation.steps.slice(0, count)) {
    const cell = from.get(step.object ?? "");
    if (!cell) continue;
    const to = step.to ?? 0;
    if (step.event in notes) Object.assign(cell, { state: step.event, note: notes[step.event] });
    if (step.count !== undefined) cell.note = `count ${String(step.count)}`;
    if (step.event === "forward" || step.event === "copy") cell.note = `→ ${String(to)}`;
    if (step.event === "move") Object.assign(cell, { address: to, note: "✓" });
    if (step.event === "free") from.delete(cell.id);
    if (step.event === "copy") {
      cell.state = "left";
      copies.set(cell.id, { id: cell.id, address: to, state: "mark", note: "" });
    }
  }
  return [[...from.values()], [...copies.values()]];
}

export function drawStrips(
  parent: HTMLElement,
  simulation: Simulation,
  layout: Layout,
  count: number,
  names: Map<string, string>,
): void {
  const sizes = Object.values(layout.sizes);
  const span = sizes.slice(0, mostCells).reduce((sum, size) => sum + size, 0);
  const share = (bytes: number): string => `${String((100 * bytes) / span)}%`;
  const step = simulation.steps[count - 1];

  const strip = (title: string, cells: Cell[], base: number): HTMLElement => {
    const old = parent.querySelector<HTMLElement>(`[data-title="${title}"]`);
    const row = old ?? element("div", { className: "strip" });
    row.dataset.title = title;
    const kept = new Map(
      [...row.querySelectorAll<HTMLElement>(".cell")].map((box) => [box.title, box]),
    );
    for (const { id, address, state, note } of cells) {
      // A cell that stays in the page slides to its new address.
      const box = kept.get(id) ?? row.appendChild(element("div", { title: id }));
      kept.delete(id);
      box.className = `cell ${state} ${id === step?.object ? "current" : ""}`;
      box.style.left = share(address - base);
      box.style.width = share(layout.sizes[id] ?? 0);
      box.replaceChildren(
        element("small", {}, String(address)),
        element("span", {}, `${names.get(id) ?? id} ${note}`),
      );
    }
    for (const box of kept.values()) box.remove();
    return row;
  };

  const [cells, copies] = replay(simulation, layout, count);
  const toSpace = simulation.to_space;
  const title = sizes.length > mostCells ? `the first ${String(mostCells)} objects` : "heap";
  const rows =
    toSpace === undefined
      ? [strip(title, cells, 0)]
      : [strip("from-space", cells, 0), strip("to-space", copies, toSpace)];
  if (rows.some((row) => row.parentNode !== parent)) parent.replaceChildren(...rows);
}
