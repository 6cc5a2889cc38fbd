// The dialog that makes a worksheet, as `heaplab quiz` does.

import { Client } from "./client";
import { byId, onClick, showDialog } from "./dom";
import type { Lab } from "./lab";
import { watch } from "./status";
import { findOperation, findOption } from "./table";
import type { Operation } from "./table";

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
  const ask = (...operation: unknown[]): Promise<unknown> =>
    client.use((engine) => engine.ask("", { line: 0 }, operation));

  async function fillMenus(): Promise<void> {
    const options = findOperation((await ask("help")) as Operation[], "quiz")?.options;
    const topics = findOption(options, "topic")?.choices ?? [];
    topic.replaceChildren(...topics.map((name) => new Option(name)));
    const { least = 1, most = least } = findOption(options, "level") ?? {};
    const levels = Array.from({ length: most - least + 1 }, (_, at) => String(least + at));
    level.replaceChildren(...levels.map((number) => new Option(`level ${number}`, number)));
  }

  async function make(wanted: "sheet" | "key"): Promise<void> {
    const options = {
      topic: topic.value,
      level: Number(level.value),
      seed: seed.value || String(Math.floor(Math.random() * 100_000)),
    };
    const { sheet, key } = (await ask("quiz", options)) as Record<typeof wanted, string>;
    const title = `Answer key: ${options.topic}, level ${String(options.level)}, for ${options.seed}`;
    open(wanted === "sheet" ? { text: sheet } : { text: key, title });
  }

  onClick("practise", async () => {
    if (topic.length === 0) await watch(fillMenus);
    const sheet = sheetIn(openLab());
    if (sheet) [topic.value, level.value] = [sheet.topic, sheet.level];
    seed.value = "";
    seed.required = false;
    const wanted = await showDialog("practice");
    if (wanted === "sheet" || wanted === "key") await watch(() => make(wanted));
  });

  // With no seed typed, Start picks one. Answer key takes the open sheet's, or asks for one.
  onClick("start-sheet", () => (seed.required = false));
  onClick("show-key", () => {
    const sheet = sheetIn(openLab());
    if (sheet?.topic === topic.value && sheet.level === level.value) seed.value ||= sheet.seed;
    seed.required = true;
  });
}
