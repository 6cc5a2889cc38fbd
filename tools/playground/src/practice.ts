// The dialog that makes a worksheet, as `heaplab quiz` does.

import { Client } from "./client";
import { byId, onClick } from "./dom";
import type { Lab } from "./shelf";
import { watch } from "./status";

export function offerPractice(open: (lab: Lab) => void): void {
  const dialog = byId("practice", HTMLDialogElement);
  const topic = byId("topic", HTMLSelectElement);
  const seed = byId("seed", HTMLInputElement);
  // An engine of its own, which a long lab cannot hold up.
  const client = new Client(() => undefined);
  const quiz = (options: object): Promise<unknown> =>
    client.use((engine) => engine.ask("", { line: 0 }, ["quiz", options]));

  onClick("practise", () =>
    watch(async () => {
      if (topic.length === 0) {
        const { topics } = (await quiz({})) as { topics: string[] };
        topic.replaceChildren(...topics.map((name) => new Option(name)));
      }
      dialog.returnValue = "";
      dialog.showModal();
    }),
  );

  let lastSeed = "0";
  dialog.onclose = () => {
    const wanted = dialog.returnValue;
    if (wanted !== "sheet" && wanted !== "key") return;
    // With no seed typed, a sheet is a new one, and a key is the last sheet's.
    if (wanted === "sheet") lastSeed = String(Math.floor(Math.random() * 100_000));
    lastSeed = seed.value || lastSeed;
    const level = Number(byId("level", HTMLSelectElement).value);
    void watch(async () => {
      const made = (await quiz({ topic: topic.value, level, seed: lastSeed })) as Record<
        typeof wanted,
        string
      >;
      open({ name: `${topic.value} ${wanted} ${lastSeed}`, text: made[wanted], own: false });
    });
  };
}
