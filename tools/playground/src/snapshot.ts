// The dialog that explains a V8 heap snapshot, on an engine of its own.

import { Client, Stopped } from "./client";
import { byId } from "./dom";

const largestSnapshot = 2 ** 30;

const dialog = byId("snapshot", HTMLDialogElement);
const report = byId("snapshot-report", HTMLElement);
const bar = byId("snapshot-progress", HTMLProgressElement);
const client = new Client((share) => {
  bar.value = share;
});

dialog.onclose = () => {
  // The close event is queued, so the dialog may have reopened for another snapshot by now.
  if (!dialog.open) client.stop();
};

export function closeSnapshot(): void {
  dialog.close();
}

/** Takes the place of any snapshot that is still being read. */
export async function explainSnapshot(file: File): Promise<void> {
  client.stop();
  byId("snapshot-name", HTMLElement).textContent = file.name;
  report.textContent = "Reading…";
  bar.hidden = false;
  bar.removeAttribute("value");
  dialog.showModal();
  try {
    if (file.size > largestSnapshot) throw new Error("This page takes snapshots of up to 1 GiB.");
    report.textContent = await client.use((engine) => engine.explainSnapshot(file));
  } catch (error) {
    if (error instanceof Stopped) return;
    report.textContent = `${(error as Error).message} Use the command: heaplab explain FILE`;
  }
  bar.hidden = true;
  client.stop();
}
