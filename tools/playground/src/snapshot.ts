// The dialog that explains a V8 heap snapshot, on an engine of its own.

import { Client, Stopped } from "./client";
import { byId } from "./dom";

const largestSnapshot = 2 ** 30;

export async function explainSnapshot(file: File): Promise<void> {
  const dialog = byId("snapshot", HTMLDialogElement);
  const report = byId("snapshot-report", HTMLElement);
  const client = new Client((share) => {
    report.textContent ||= "Reading…";
    byId("snapshot-progress", HTMLProgressElement).value = share;
  });
  byId("snapshot-name", HTMLElement).textContent = file.name;
  report.textContent = "";
  dialog.onclose = () => {
    client.stop();
  };
  dialog.showModal();
  try {
    if (file.size > largestSnapshot) throw new Error("This page takes snapshots of up to 1 GiB.");
    report.textContent = await client.use((engine) => engine.explainSnapshot(file));
  } catch (error) {
    if (error instanceof Stopped) return;
    report.textContent = `${(error as Error).message} Use the command: heaplab explain FILE`;
  }
  byId("snapshot-progress", HTMLProgressElement).value = 1;
  client.stop();
}
