// Which lab is open, and the ways to open another.

import { byId, element, onClick } from "./dom";
import { offerPractice } from "./practice";
import * as shelf from "./shelf";
import { explainSnapshot } from "./snapshot";
import { say, watch } from "./status";
import { Workbench } from "./workbench";

const largestLab = 2 ** 20;

const menu = byId("labs", HTMLSelectElement);
let current: shelf.Lab = { name: "", text: "", own: false };

const workbench = new Workbench((text) => {
  const saved = shelf.saveEdit(current, text);
  byId("unsaved", HTMLElement).hidden = saved !== undefined;
  if (!saved) return;
  const renamed = saved.name !== current.name;
  current = saved;
  forgetLink();
  if (renamed) fillMenu();
});

function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function fillMenu(): void {
  const group = (label: string, labs: shelf.Lab[]): HTMLElement[] => {
    const options = labs.map(({ name }) => new Option(name));
    return labs.length === 0 ? [] : [element("optgroup", { label }, ...options)];
  };
  const isListed = shelf.labNamed(current.name)?.text === current.text;
  menu.replaceChildren(
    ...(isListed ? [] : [new Option(current.name, "")]),
    ...group("Examples", shelf.examples),
    ...group("Your labs", shelf.ownLabs()),
  );
  menu.value = isListed ? current.name : "";
  byId("discard", HTMLElement).hidden = !current.own;
}

function open(lab: shelf.Lab | undefined): void {
  if (!lab) return;
  if (lab.text.length > largestLab) {
    say("This page takes labs of up to 1 MiB. Use the heaplab command.", true);
    return;
  }
  current = lab;
  fillMenu();
  workbench.open(lab.text);
}

async function openFile(file: File): Promise<void> {
  // A lab is never a JSON object, and a snapshot always is.
  const start = await file.slice(0, 64).text();
  if (file.name.endsWith(".heapsnapshot") || start.trimStart().startsWith("{")) {
    void explainSnapshot(file);
    return;
  }
  const bytes = await file.slice(0, 4 * largestLab).arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    forgetLink();
    open({ name: file.name, text, own: false });
  } catch {
    say(
      `${file.name} is not UTF-8 text. Save it as UTF-8, not as UTF-16 or another encoding.`,
      true,
    );
  }
}

function openFirst(files: FileList | null | undefined): void {
  const file = files?.[0];
  if (file) void watch(() => openFile(file));
}

menu.onchange = () => {
  const lab = shelf.labNamed(menu.value);
  if (lab) shelf.noteOpened(lab);
  forgetLink();
  open(lab);
};

const chooser = byId("file", HTMLInputElement);
chooser.onchange = () => {
  openFirst(chooser.files);
  chooser.value = "";
};
onClick("open", () => {
  chooser.click();
});

// Captured, or the editor would paste the file into the open lab.
for (const type of ["dragover", "drop"] as const) {
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") openFirst(event.dataTransfer.files);
  };
  addEventListener(type, take, true);
}

onClick("save", () => {
  const href = URL.createObjectURL(new Blob([workbench.editor.text]));
  element("a", { href, download: current.name.replace(/(\.lab)?$/, ".lab") }).click();
  URL.revokeObjectURL(href);
});

onClick("share", async () => {
  const link = shelf.linkTo(workbench.editor.text);
  history.replaceState(null, "", link);
  try {
    await navigator.clipboard.writeText(link);
    say("The link is copied. It carries the whole lab.");
  } catch {
    say("The address bar now has a link that carries the whole lab.");
  }
});

onClick("discard", () => {
  if (!confirm(`Delete "${current.name}" from this browser?`)) return;
  shelf.discard(current);
  open(shelf.examples[0]);
});

offerPractice((lab) => {
  forgetLink();
  open(lab);
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => {
  workbench.chart.repaint();
};
onClick("theme", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark.matches;
  style.colorScheme = isDark ? "light" : "dark";
  workbench.chart.repaint();
});

addEventListener("hashchange", () => {
  open(shelf.linkedLab());
});
open(shelf.linkedLab() ?? shelf.labLastOpened() ?? shelf.examples[0]);
