// The list of labs in the header.

import { byId, element } from "./dom";
import { titleOf } from "./lab";
import type { Lab } from "./lab";
import * as shelf from "./shelf";

const menu = byId("labs", HTMLSelectElement);

function group(label: string, options: HTMLOptionElement[]): HTMLElement[] {
  return options.length === 0 ? [] : [element("optgroup", { label }, ...options)];
}

/** Sorted by title. Labs that share one are numbered in the order of their ids. */
function ownOptions(labs: shelf.ShelvedLab[]): HTMLOptionElement[] {
  const counts = new Map<string, number>();
  return labs
    .toSorted((a, b) => a.id.localeCompare(b.id))
    .map((lab) => {
      const title = titleOf(lab);
      const count = (counts.get(title) ?? 0) + 1;
      counts.set(title, count);
      return new Option(count === 1 ? title : `${title} (${String(count)})`, lab.id);
    })
    .sort((a, b) => a.text.localeCompare(b.text, undefined, { numeric: true }));
}

export function showMenu(open: Lab): void {
  const examples = shelf.examples.map((lab) => new Option(titleOf(lab), lab.id));
  const unstored = shelf.unstoredLabs();
  menu.replaceChildren(
    ...(open.id === undefined ? [new Option(titleOf(open), "")] : []),
    ...group("Not kept by this browser", ownOptions(unstored)),
    ...group("Your labs", ownOptions(shelf.storedLabs())),
    ...group("Examples", examples),
  );
  menu.value = open.id ?? "";
  document.title = `${titleOf(open)} · HeapLab`;
  byId("discard", HTMLElement).hidden = !shelf.isOwn(open);
  byId("unsaved", HTMLElement).hidden = unstored.length === 0;
}

export function onChoice(choose: (id: string) => void): void {
  menu.onchange = () => {
    choose(menu.value);
  };
}
