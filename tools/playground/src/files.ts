// Labs and snapshots that are chosen or dropped, and labs that are saved.

import { byId, element, onClick } from "./dom";
import { fileNameOf, largestLab, tooLarge } from "./lab";
import type { Lab } from "./lab";
import { warn } from "./notice";
import { closeSnapshot, explainSnapshot } from "./snapshot";

const mostBytesPerCharacter = 3;

async function isSnapshot(file: File): Promise<boolean> {
  // A lab is never a JSON object, and a snapshot always is.
  const start = await file.slice(0, 64).text();
  return file.name.endsWith(".heapsnapshot") || start.trimStart().startsWith("{");
}

async function readLab(file: File): Promise<Lab> {
  if (file.size > mostBytesPerCharacter * largestLab) throw new Error(tooLarge);
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("Save it as UTF-8 text, not as UTF-16 or another encoding.", { cause });
  }
  if (text.length > largestLab) throw new Error(tooLarge);
  return { text, file: file.name };
}

export function acceptFiles(open: (lab: Lab) => void): void {
  // Files are taken in turn, so that the last one given is the one that stays.
  let reading = Promise.resolve();
  const take = (file: File | undefined): void => {
    if (!file) return;
    reading = reading
      .then(async () => {
        if (await isSnapshot(file)) return void explainSnapshot(file);
        closeSnapshot();
        open(await readLab(file));
      })
      .catch((error: unknown) => {
        warn(`${file.name} was not opened. ${(error as Error).message}`);
      });
  };

  const chooser = byId("file", HTMLInputElement);
  chooser.onchange = () => {
    take(chooser.files?.[0]);
    chooser.value = "";
  };
  onClick("open", () => {
    chooser.click();
  });

  // These listen in the capture phase, or the editor would paste the file into the open lab.
  for (const type of ["dragover", "drop"] as const) {
    const intercept = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") take(event.dataTransfer.files[0]);
    };
    addEventListener(type, intercept, true);
  }
}

export function download(lab: Lab): void {
  const href = URL.createObjectURL(new Blob([lab.text]));
  element("a", { href, download: fileNameOf(lab) }).click();
  URL.revokeObjectURL(href);
}
