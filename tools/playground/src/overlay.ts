// Which boxes and arrows the steps of a stop concern. During a collection the engine draws the heap
// as that collection started, so what it has done since is laid over that picture.

import type { ArrowKind, Box, Picture, Slot, Step } from "./answers";
import { arrowKey } from "./plan";
import type { Stop } from "./stops";

export const badges: Record<string, string | undefined> = {
  mark: "✓ marked",
  candidate: "? candidate",
  free: "✗ freed",
  finalize: "! finalized",
  age: "✓ age",
  promote: "↑ promoted",
};

const storeEvents = ["store", "store_value", "store_weak", "store_ephemeron"];

/** Boxes go by their `key`, and arrows by `arrowKey`. */
export class Overlay {
  /** The boxes and arrows that this very step or line acts on. */
  readonly current = new Set<string>();
  /** The last step with a badge for each box. A folded box shows the last of any of its objects. */
  readonly badged = new Map<string, Step>();
  /** How many of each arrow's references the collection has cleared. */
  readonly cleared = new Map<string, number>();
  /** Whether the narration summed up some of the clearing, so that those counts may be too low. */
  readonly isUndercounted: boolean;
  readonly #boxes: Box[];

  constructor({ boxes }: Picture, { steps, collecting = [] }: Stop) {
    this.#boxes = boxes;
    for (const step of collecting) this.#apply(step);
    this.isUndercounted = collecting.some(
      (step, at) => step.event === "folded" && this.#arrowsCleared(collecting[at - 1]).length > 0,
    );
    const step = collecting.at(-1);
    const keys = step ? this.#actedOn(step) : this.#storedBy(steps);
    for (const key of keys) this.current.add(key);
  }

  #apply(step: Step): void {
    if (step.event in badges) this.badged.set(this.#boxOf(step.object), step);
    for (const key of this.#arrowsCleared(step)) {
      this.cleared.set(key, (this.cleared.get(key) ?? 0) + 1);
    }
  }

  #actedOn(step: Step): string[] {
    if (!(step.event in badges)) return this.#arrowsCleared(step);
    const { from, object } = step;
    const kind = from?.table === undefined ? undefined : "ephemeron";
    return [this.#boxOf(object), ...(from ? [this.#arrow(from, object, kind)] : [])];
  }

  /** The arrows that a line's stores made, or the box where a store made none. */
  #storedBy(steps: Step[]): string[] {
    // A highlighted path looks the same, and a summed-up loop may have overwritten its stores.
    if (this.#boxes.some(({ highlighted }) => highlighted)) return [];
    if (steps.some(({ event }) => event === "folded" || event === "dropped")) return [];
    const stores = steps.filter(({ event }) => storeEvents.includes(event));
    const lastToEachSlot = new Map(stores.map((store) => [JSON.stringify(store.slot), store]));
    return [...lastToEachSlot.values()].flatMap(({ event, slot = {}, value }) => {
      if (event === "store_value" || value === null) return [this.#holderOf(slot)];
      if (event === "store_ephemeron") return this.#arrowsOfPair(slot, value);
      return [this.#arrow(slot, value, event === "store_weak" ? "weak" : undefined)];
    });
  }

  #arrowsCleared(step: Step | undefined): string[] {
    const { event, slot = {}, object, value } = step ?? {};
    if (event === "clear_weak") return [this.#arrow(slot, object, "weak")];
    return event === "remove_ephemeron" ? this.#arrowsOfPair(slot, value) : [];
  }

  /** An ephemeron is two arrows from its table: a weak one to the key, one to the value. */
  #arrowsOfPair(slot: Slot, value: unknown): string[] {
    return [this.#arrow(slot, slot.key, "weak"), this.#arrow(slot, value, "ephemeron")];
  }

  #arrow(slot: Slot, target: unknown, kind: ArrowKind | undefined): string {
    return arrowKey({ from: this.#holderOf(slot), to: this.#boxOf(target), kind });
  }

  #holderOf({ object, table, global, frame }: Slot): string {
    if (global !== undefined) return "globals";
    if (frame === undefined) return this.#boxOf(object ?? table);
    // The bottom of a deep stack shares one box, whose key has the depth of the highest of them.
    return this.#boxes.find(({ key }) => Number(/^frame(\d+)/.exec(key)?.[1]) >= frame)?.key ?? "";
  }

  #boxOf(id: unknown): string {
    const number = (text: unknown): number => Number(String(text).slice(1));
    const wanted = number(id);
    const holdsIt = ({ ranges }: Box): boolean =>
      ranges.some(([from, to]) => number(from) <= wanted && wanted <= number(to));
    return this.#boxes.find(holdsIt)?.key ?? "";
  }
}
