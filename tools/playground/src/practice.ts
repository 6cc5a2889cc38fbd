// The dialog that makes a worksheet, as `heaplab quiz` does.

import { Client } from "./client";
import { byId, onClick, showDialog } from "./dom";
import type { Lab } from "./lab";
import { watch } from "./status";

interface Sheet {
  topic: string;
  level: string;
  seed: string;
}

/** A sheet's heading tells how it was made, and stays with it through files, links and reloads. */
function sheetIn({ text }: Lab): Sheet | undefined {
  const [, topic, level, seed] = /^# Worksheet: (\S+), level (\d), for (.+)/m.exec(text) ?? [];
  // The heading abbreviates a long seed.
  return topic && level && seed && !seed.endsWith("...") ? { topic, level, seed } : undefined;
}

export function offerPractice(openLab: () => Lab, open: (lab: Lab) => void): void {
  const topic = byId("topic", HTMLSelectElement);
  const level = byId("level", HTMLSelectElement);
  const seed = byId("seed", HTMLInputElement);
  // An engine of its own, which a long lab cannot hold up.
  const client = new Client(() => undefined);
  const quiz = (options: object): Promise<unknown> =>
    client.use((engine) => engine.ask("", { line: 0 }, ["quiz", options]));

  async function make(wanted: "sheet" | "key"): Promise<void> {
    const options = {
      topic: topic.value,
      level: Number(level.value),
      seed: seed.value || String(Math.floor(Math.random() * 100_000)),
    };
    const { sheet, key } = (await quiz(options)) as Record<typeof wanted, string>;
    const title = `Answer key: ${options.topic}, level ${String(options.level)}, for ${options.seed}`;
    open(wanted === "sheet" ? { text: sheet } : { text: key, title });
  }

  onClick("practise", async () => {
    await watch(async () => {
      if (topic.length > 0) return;
      const { topics } = (await quiz({})) as { topics: string[] };
      topic.replaceChildren(...topics.map((name) => new Option(name)));
    });
    const sheet = sheetIn(openLab());
    if (sheet) [topic.value, level.value] = [sheet.topic, sheet.level];
    seed.value = "";
    seed.required = false;
    const wanted = await showDialog("practice");
    if (wanted === "sheet" || wanted === "key") await watch(() => make(wanted));
  });

  // With no seed typed, a sheet is a new one, and a key is the open sheet's or is refused.
  onClick("start-sheet", () => (seed.required = false));
  onClick("show-key", () => {
    const sheet = sheetIn(openLab());
    if (sheet?.topic === topic.value && sheet.level === level.value) seed.value ||= sheet.seed;
    seed.required = true;
  });
}
