// Like Discord, the page takes no tap on what has only just changed. The keyboard is never held back.

import { byId } from "./dom.js";

// Longer than the gap in a double tap, and short enough for two deliberate taps a second.
const SETTLING_MS = 250;
const HELD = "[aria-disabled=true]";
const holds = new WeakMap();

/** Nothing inside the element takes a tap until the promise has resolved. */
export async function hold(element, until) {
  const count = (change) => {
    holds.set(element, (holds.get(element) ?? 0) + change);
    element.ariaDisabled = holds.get(element) ? true : null;
  };
  count(+1);
  await until;
  count(-1);
}

export const settle = (element) => hold(element, new Promise((done) => setTimeout(done, SETTLING_MS)));

export function guardTaps() {
  // A tap that is not taken must not move the focus either.
  addEventListener("mousedown", (event) => event.target.closest(HELD) && event.preventDefault(), true);
  addEventListener("click", onClick, true);
}

function onClick(event) {
  if (!event.detail) return; // by the keyboard
  if (event.target.closest(HELD)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target.closest("button, [role=option]")) {
    // The tap may bring another message, or another suggestion, under the finger.
    settle(byId("messages"));
    settle(byId("suggestions"));
  }
}
