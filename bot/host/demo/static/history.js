// The list of messages, and what part of it is in view.

import { byId, setChildren } from "./dom.js";
import { Message } from "./message.js";

const MARGIN = 8;
const scroller = byId("scroller");
let shown = new Map();
let seat;
let atEnd = true;

export function showMessages(view, act) {
  const moved = seat !== (seat = `${view.player} ${view.channel}`);
  const before = moved ? new Map() : shown;
  const follow = moved || isAtEnd();
  shown = new Map(view.messages.map(({ id }) => [id, before.get(id) ?? new Message(act)]));
  for (const message of view.messages) shown.get(message.id).update(message, view);
  setChildren(byId("messages"), [...shown.values()].map(({ root }) => root));
  if (follow) scroller.scrollTop = scroller.scrollHeight;
  const me = view.players[view.player];
  const answer = view.messages.findLast(({ id, asker }) => asker === me && !before.has(id));
  if (answer && !moved) reveal(answer.id);
  atEnd = isAtEnd();
}

/** Scrolls as little as it takes to show a message whole. One that is too tall is read from its start. */
export function reveal(id, { focus = false } = {}) {
  if (!shown.has(id)) return;
  const { root, body } = shown.get(id);
  const inUse = root.contains(document.activeElement);
  const frame = scroller.getBoundingClientRect();
  const whole = root.getBoundingClientRect();
  const above = whole.top - frame.top;
  const below = whole.bottom + MARGIN - frame.bottom;
  if (below <= above) scroller.scrollTop += Math.max(below, Math.min(above, 0));
  // Scrolling one that is in use would take its buttons from under the finger.
  else if (!inUse) scroller.scrollTop += Math.min(below, body.getBoundingClientRect().top - frame.top);
  if (focus && !inUse && document.activeElement !== byId("box")) root.focus({ preventScroll: true });
  atEnd = isAtEnd();
}

export function retryPictures() {
  for (const image of scroller.querySelectorAll("img")) {
    if (!image.naturalWidth) image.src = image.getAttribute("src");
  }
}

const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2 * MARGIN;

// A notice or a phone's keyboard takes its room from the oldest messages, not from the newest.
let height = scroller.clientHeight;
scroller.addEventListener("scroll", () => {
  if (scroller.clientHeight === height) atEnd = isAtEnd();
});
new ResizeObserver(() => {
  height = scroller.clientHeight;
  if (atEnd) scroller.scrollTop = scroller.scrollHeight;
}).observe(scroller);
