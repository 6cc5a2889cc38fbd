// The shelf is the labs on offer: the examples, and the user's own, which this browser keeps.

import index from "../../../examples/README.md?raw";
import type { Lab } from "./lab";

export type ShelvedLab = Lab & { id: string };

const files = import.meta.glob<string>("../../../examples/*.lab", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** In the teaching order of their index. */
export const examples: ShelvedLab[] = [...index.matchAll(/^\| \[(.+?)\]/gm)].map(([, id = ""]) => ({
  id,
  title: id,
  text: files[`../../../examples/${id}`] ?? "",
}));

const keys = {
  /** Followed by an id, the key of that lab's text. */
  text: "heaplab:lab:",
  /** Likewise for its `file` and `title`, as JSON. Without them, the id is its file's name. */
  names: "heaplab:names:",
  /** The id of the lab opened last. */
  last: "heaplab:last",
  /** That lab as JSON, if it has no id. */
  lastUnshelved: "heaplab:last-unshelved",
};

/** Labs that the browser would not store. Only this tab has them. */
const unstored = new Map<string, ShelvedLab>();

/** A browser may forbid storage, or have none left. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function readJson(key: string): unknown {
  return withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null") as unknown);
}

function read(id: string): ShelvedLab | undefined {
  const text = withStorage((storage) => storage.getItem(keys.text + id));
  if (typeof text !== "string") return undefined;
  return { ...(readJson(keys.names + id) ?? { file: id }), id, text };
}

/** Returns whether the browser stored it. */
function write({ id, text, file, title }: ShelvedLab): boolean {
  withStorage((storage) => {
    // The names come first, as other tabs list a lab as soon as it has a text.
    storage.setItem(keys.names + id, JSON.stringify({ file, title }));
    storage.setItem(keys.text + id, text);
    unstored.delete(id);
  });
  const stored = read(id);
  return stored?.text === text && stored.title === title;
}

export function find(id: string | undefined): ShelvedLab | undefined {
  if (id === undefined) return undefined;
  return examples.find((lab) => lab.id === id) ?? unstored.get(id) ?? read(id);
}

export function storedLabs(): ShelvedLab[] {
  return Object.keys(withStorage((storage) => storage) ?? {})
    .filter((key) => key.startsWith(keys.text))
    .flatMap((key) => read(key.slice(keys.text.length)) ?? []);
}

export function unstoredLabs(): ShelvedLab[] {
  return [...unstored.values()];
}

export function isOwn(lab: Lab): lab is ShelvedLab {
  return lab.id !== undefined && !examples.some(({ id }) => id === lab.id);
}

/** Whether it is the user's own, and no other tab has edited or deleted it since it was read. */
function isUpToDate(lab: Lab): lab is ShelvedLab {
  return isOwn(lab) && find(lab.id)?.text === lab.text;
}

/** Ids rise with time and are never reused, so that an old one cannot lead to another lab. */
function newId(): string {
  return `${String(Date.now())}-${Math.random().toString(36).slice(2)}`;
}

/**
 * Saves a change, and returns the lab that has it. That is a new one if `lab` is not the user's
 * own, if another tab got there first, or if the browser would not store the change.
 */
export function change(lab: Lab, changes: Pick<Partial<Lab>, "text" | "title">): ShelvedLab {
  const title = isOwn(lab) || lab.id === undefined ? lab.title : undefined;
  const changed = { ...lab, title, ...changes, id: isUpToDate(lab) ? lab.id : newId() };
  if (write(changed)) return changed;
  if (read(changed.id)) changed.id = newId();
  unstored.set(changed.id, changed);
  return changed;
}

/** Returns false, and keeps the lab, if another tab has changed it since it was read. */
export function discard(lab: ShelvedLab): boolean {
  if (find(lab.id) && !isUpToDate(lab)) return false;
  unstored.delete(lab.id);
  withStorage((storage) => {
    storage.removeItem(keys.text + lab.id);
    storage.removeItem(keys.names + lab.id);
  });
  for (const waiting of unstoredLabs()) write(waiting);
  return true;
}

export function noteOpened(lab: Lab): void {
  withStorage((storage) => {
    storage.removeItem(keys.lastUnshelved);
    if (lab.id === undefined) storage.setItem(keys.lastUnshelved, JSON.stringify(lab));
    else if (!unstored.has(lab.id)) storage.setItem(keys.last, lab.id);
  });
}

export function labLastOpened(): Lab | undefined {
  const unshelved = readJson(keys.lastUnshelved) as Lab | null | undefined;
  return unshelved ?? find(withStorage((storage) => storage.getItem(keys.last)) ?? undefined);
}
