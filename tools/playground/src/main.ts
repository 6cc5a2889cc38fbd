// Starts the page, and gives the header's buttons their work.

import * as address from "./address";
import { byId, onClick, showDialog } from "./dom";
import { acceptFiles, download } from "./files";
import { largestLab, titleOf } from "./lab";
import type { Lab } from "./lab";
import { Navigation } from "./navigation";
import { notify, warn } from "./notice";
import { offerPractice } from "./practice";
import * as shelf from "./shelf";

/** The longest address that Chrome opens. */
const longestLink = 2 * 2 ** 20;

const navigation = new Navigation();
const { workbench } = navigation;

function open(lab: Lab): void {
  navigation.open(lab);
}

acceptFiles(open);
offerPractice(() => navigation.lab, open);

onClick("new", () => {
  open({ text: "" });
  workbench.editor.focus();
});

onClick("rename", async () => {
  const { id } = navigation.lab;
  const input = byId("new-title", HTMLInputElement);
  input.value = titleOf(navigation.lab);
  input.select();
  const isConfirmed = (await showDialog("renaming")) === "yes";
  if (isConfirmed && id === navigation.lab.id) navigation.rename(input.value.trim() || undefined);
});

onClick("discard", async () => {
  const { lab } = navigation;
  byId("deleting-title", HTMLElement).textContent = `Delete “${titleOf(lab)}” from this browser?`;
  // Not confirm(), which would keep this tab from hearing of another's edits meanwhile.
  if (shelf.isOwn(lab) && (await showDialog("deleting")) === "yes") navigation.discard(lab);
});

onClick("save", () => {
  download(navigation.lab);
});

onClick("share", async () => {
  const { lab } = navigation;
  const link = address.linkTo(lab.text);
  if (lab.text.length > largestLab || link.length > longestLink) {
    warn("This lab is too long for a link. Use Save.");
    return;
  }
  address.replace(lab, link);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied. It carries the whole lab, as it is now.");
  } catch {
    notify("The address bar has a link that carries the whole lab, until you edit it.");
  }
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => {
  workbench.repaint();
};
onClick("theme", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : prefersDark.matches;
  style.colorScheme = isDark ? "light" : "dark";
  workbench.repaint();
});
