// Which lab is open. Keeps the workbench, the shelf, the menu and the history in step with it.

import * as address from "./address";
import { largestLab, titleOf, tooLarge } from "./lab";
import type { Lab } from "./lab";
import { onChoice, showMenu } from "./menu";
import { clearNotice, notify, warn } from "./notice";
import * as shelf from "./shelf";
import { Workbench } from "./workbench";

const gone = "That lab is no longer in this browser.";

export class Navigation {
  readonly workbench = new Workbench((text, isRewrite) => {
    this.#edited(text, isRewrite);
  });
  #lab: Lab = { text: "" };
  /** The id of the lab that was just written over, to which Undo returns. */
  #overwritten: string | undefined;

  constructor() {
    onChoice((id) => {
      const lab = shelf.find(id);
      if (lab) this.open(lab);
      else warn(gone);
      showMenu(this.#lab);
    });
    addEventListener("popstate", () => {
      this.#followHistory();
    });
    // A page that Back restores from the browser's cache has missed what other tabs did.
    for (const type of ["storage", "pageshow"]) {
      addEventListener(type, () => {
        this.#followShelf();
      });
    }
    addEventListener("beforeunload", (event) => {
      const unstored = shelf.unstoredLabs();
      if (unstored.length > 0) event.preventDefault();
      // If the open lab is one of them, its text goes in the history, which survives a reload.
      if (unstored.some(({ id }) => id === this.#lab.id)) {
        address.replace({ ...this.#lab, id: undefined });
      }
    });
    this.#followHistory();
  }

  get lab(): Lab {
    return this.#lab;
  }

  open(lab: Lab): void {
    address.push(lab);
    this.#show(lab);
    shelf.noteOpened(lab);
  }

  rename(title: string | undefined): void {
    this.#become(shelf.change(this.#lab, { title }));
  }

  discard(lab: shelf.ShelvedLab): void {
    if (!shelf.discard(lab)) {
      warn(`Another tab has just changed “${titleOf(lab)}”, so it was not deleted.`);
      return;
    }
    const next = lab.id === this.#lab.id ? shelf.examples[0] : undefined;
    if (next) this.#show(next);
    this.#become(this.#lab);
  }

  #show(lab: Lab): void {
    this.#lab = lab;
    this.#overwritten = undefined;
    clearNotice();
    showMenu(lab);
    this.workbench.open(lab.text);
  }

  /** Makes `lab` the open one without reloading the editor, which already has its text. */
  #become(lab: Lab): void {
    this.#lab = lab;
    address.replace(lab);
    shelf.noteOpened(lab);
    showMenu(lab);
  }

  #edited(text: string, isRewrite: boolean): void {
    const before = this.#lab;
    const overwritten = shelf.find(this.#overwritten);
    if (overwritten?.text === text) {
      if (!isRewrite && shelf.isOwn(before)) shelf.discard(before);
      this.#overwritten = undefined;
      clearNotice();
      this.#become(overwritten);
    } else if (isRewrite) {
      this.#startAfresh(text);
    } else {
      // The notice that a rewrite started a new lab stays while the user goes on typing.
      if (!overwritten) clearNotice();
      this.#become(shelf.change(before, { text }));
    }
  }

  /** Writing over the whole of a lab starts another, and leaves that one as it was. */
  #startAfresh(text: string): void {
    const before = this.#lab;
    const lab = text.trim() === "" ? { text } : shelf.change({ text }, {});
    this.#overwritten = before.id;
    if (shelf.isOwn(before)) notify(`This is a new lab. “${titleOf(before)}” is still listed.`);
    address.push(lab);
    this.#become(lab);
  }

  #followHistory(): void {
    const entry = address.entry();
    const link = address.linkedText();
    let wanted: Lab | undefined;
    if (entry) wanted = entry.id === undefined ? entry : shelf.find(entry.id);
    else if (link !== undefined && link.length <= largestLab) wanted = { text: link };

    const lab = wanted ?? shelf.labLastOpened() ?? shelf.examples[0] ?? this.#lab;
    this.#show(lab);
    address.replace(lab, wanted?.text === link ? location.href : undefined);
    if (link === undefined) shelf.noteOpened(lab);
    if (!wanted && entry) warn(gone);
    else if (!wanted && link !== undefined) warn(tooLarge);
  }

  /** Takes in what another tab has done. */
  #followShelf(): void {
    const before = this.#lab;
    if (shelf.isOwn(before)) {
      this.#lab = shelf.find(before.id) ?? { ...before, id: undefined };
      if (this.#lab.id === undefined) warn("Another tab deleted this lab. Edit it to keep it.");
      if (this.#lab.text !== before.text) this.workbench.follow(this.#lab.text);
      if (this.#lab.id === undefined || this.#lab.text !== before.text) address.replace(this.#lab);
    }
    showMenu(this.#lab);
  }
}
