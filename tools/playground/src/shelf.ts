// The labs on offer: the examples, and the user's own, which this browser keeps.

import index from "../../../examples/README.md?raw";

export interface Lab {
  name: string;
  text: string;
  /** Whether edits go to this lab itself. Editing any other starts a copy. */
  own: boolean;
}

const files = import.meta.glob<string>("../../../examples/*.lab", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** In the teaching order of their index. */
export const examples: Lab[] = [...index.matchAll(/^\| \[(.+?)\]/gm)].map(([, name = ""]) => ({
  name,
  text: files[`../../../examples/${name}`] ?? "",
  own: false,
}));

const labPrefix = "heaplab:lab:";
const lastOpened = "heaplab:last";

/** A browser may forbid storage, or have none left. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function ownLabs(): Lab[] {
  return Object.entries<string>(withStorage((storage) => storage) ?? {})
    .filter(([key]) => key.startsWith(labPrefix))
    .map(([key, text]) => ({ name: key.slice(labPrefix.length), text, own: true }))
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
}

function unusedName(original: string): string {
  const taken = new Set(ownLabs().map(({ name }) => name));
  const stem = original.replace(/( \(\d+\))?(\.lab)?$/, "");
  let copy = 1;
  while (taken.has(`${stem} (${String(copy)})`)) copy += 1;
  return `${stem} (${String(copy)})`;
}

/** Answers the lab that the edit went to, or nothing if it could not be stored. */
export function saveEdit(lab: Lab, text: string): Lab | undefined {
  return withStorage((storage) => {
    // If another tab has changed it since, both versions are kept.
    const inPlace = lab.own && storage.getItem(labPrefix + lab.name) === lab.text;
    const name = inPlace ? lab.name : unusedName(lab.name);
    storage.setItem(labPrefix + name, text);
    storage.setItem(lastOpened, name);
    return { name, text, own: true };
  });
}

export function discard(lab: Lab): void {
  localStorage.removeItem(labPrefix + lab.name);
}

export function noteOpened(lab: Lab): void {
  withStorage((storage) => {
    storage.setItem(lastOpened, lab.name);
  });
}

export function labNamed(name: string | null | undefined): Lab | undefined {
  return [...examples, ...ownLabs()].find((lab) => lab.name === name);
}

export function labLastOpened(): Lab | undefined {
  return labNamed(withStorage((storage) => storage.getItem(lastOpened)));
}

export function linkTo(text: string): string {
  return new URL(`#${new URLSearchParams({ lab: text }).toString()}`, location.href).href;
}

export function linkedLab(): Lab | undefined {
  const text = new URLSearchParams(location.hash.slice(1)).get("lab");
  return text === null ? undefined : { name: "Shared lab", text, own: false };
}
