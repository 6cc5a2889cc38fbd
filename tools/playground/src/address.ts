// Links, and the browser's history. Each entry there stores its lab, for reload, Back and Forward.

import type { Lab } from "./lab";

/** Only the id of a lab on the shelf, since its text may change. The whole of any other lab. */
type Entry = { id: string } | (Lab & { id?: undefined });

const bareAddress = (): string => location.href.replace(/#.*/, "");

function entryFor(lab: Lab): Entry {
  return lab.id === undefined ? { ...lab, id: undefined } : { id: lab.id };
}

export function entry(): Entry | undefined {
  return (history.state as Entry | null) ?? undefined;
}

export function push(lab: Lab): void {
  history.pushState(entryFor(lab), "", bareAddress());
}

export function replace(lab: Lab, address = bareAddress()): void {
  // Browsers limit the rate of replaceState, and this function is called for each key typed.
  if (lab.id !== undefined && lab.id === entry()?.id && address === location.href) return;
  history.replaceState(entryFor(lab), "", address);
}

export function linkTo(text: string): string {
  return `${bareAddress()}#${new URLSearchParams({ lab: text }).toString()}`;
}

export function linkedText(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("lab") ?? undefined;
}
