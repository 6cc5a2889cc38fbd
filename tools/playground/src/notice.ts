// The bar that tells what happened to a lab. Unlike the status line, it outlasts a run.

import { byId, onClick } from "./dom";

const bar = byId("notice", HTMLElement);

function show(message: string, isProblem: boolean): void {
  bar.hidden = message === "";
  bar.classList.toggle("problem", isProblem);
  byId("notice-text", HTMLElement).textContent = message;
}

export function notify(message: string): void {
  show(message, false);
}

export function warn(message: string): void {
  show(message, true);
}

export function clearNotice(): void {
  show("", false);
}

onClick("dismiss", clearNotice);
