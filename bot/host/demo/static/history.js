// The list of messages, and what part of it is in view.

import { byId, setChildren } from "./dom.js";
import { Message } from "./message.js";
import { settle } from "./taps.js";
import { _ } from "./words.js";

const MARGIN = 8;
const scroller = byId("scroller");
const list = byId("messages");
let shown = new Map();
let seat;
let atEnd = true;
let height = scroller.clientHeight;
let slack = 0; // room below the last message, for where scrolling alone can't keep the controls in place

/** Another seat, or another language, draws them all afresh. */
export function showMessages(view, act) {
  const moved = seat !== (seat = `${view.player} ${view.channel} ${view.locale}`);
  list.ariaLabel = _("Messages");
  const before = moved ? new Map() : shown;
  const arrived = view.messages.filter(({ id }) => !before.has(id));
  const follow = moved || isAtEnd();
  const used = inUse();
  const rowsBefore = used?.rows.children.length;
  const stayed = steadily(() => {
    shown = new Map(view.messages.map(({ id }) => [id, before.get(id) ?? new Message(act)]));
    for (const message of view.messages) shown.get(message.id).update(message, view);
    setChildren(list, [...shown.values()].map(({ root }) => root));
  });
  if (arrived.length) settle(list); // it moves the others
  else if (stayed) return;
  if (follow) scrollToEnd();
  const me = view.players[view.player];
  const answer = !moved && arrived.findLast(({ asker }) => asker === me);
  if (answer) reveal(answer.id);
  else if (used?.root.isConnected && used.rows.children.length !== rowsBefore) showWhole(used);
  atEnd = isAtEnd();
}

/**
 * Makes a change with the controls in use staying where they are, since the next tap is aimed at them.
 * Returns whether there are such controls, with as many rows as before.
 */
export function steadily(change) {
  const rows = inUse()?.rows;
  const [top, count] = [rows?.getBoundingClientRect().top, rows?.children.length];
  change();
  if (!count || !rows.isConnected || rows.children.length !== count) return false;
  const drift = () => Math.round(rows.getBoundingClientRect().top - top);
  scroller.scrollTop += drift();
  setSlack(Math.max(slack + drift(), 0));
  scroller.scrollTop += drift();
  [height, atEnd] = [scroller.clientHeight, isAtEnd()];
  return true;
}

/** Brings an answer into view, unless it is an edit of the message in use. */
export function reveal(id, { focus = false } = {}) {
  const message = shown.get(id);
  if (!message || message === inUse()) return;
  showWhole(message);
  if (focus && document.activeElement !== byId("box")) message.root.focus({ preventScroll: true });
}

/** Scrolls as little as it takes. A message that is too tall is read from its start. */
function showWhole({ root, body }) {
  const frame = scroller.getBoundingClientRect();
  const whole = root.getBoundingClientRect();
  const above = whole.top - frame.top;
  const below = whole.bottom + MARGIN - frame.bottom;
  if (below <= above) scroller.scrollTop += Math.max(below, Math.min(above, 0));
  else scroller.scrollTop += Math.min(below, body.getBoundingClientRect().top - frame.top);
  atEnd = isAtEnd();
}

function scrollToEnd() {
  setSlack(0);
  scroller.scrollTop = scroller.scrollHeight;
}

function setSlack(pixels) {
  slack = pixels;
  list.style.paddingBottom = `${pixels}px`;
}

export function retryPictures() {
  for (const image of scroller.querySelectorAll("img")) {
    if (!image.naturalWidth) image.src = image.getAttribute("src");
  }
}

const inUse = () => [...shown.values()].find(({ root }) => root.contains(document.activeElement));
const isAtEnd = () => scroller.scrollHeight - slack - scroller.scrollTop - scroller.clientHeight < 2 * MARGIN;

// A notice or a phone's keyboard takes its room from the oldest messages, not from the newest.
scroller.addEventListener("scroll", () => {
  if (scroller.clientHeight === height) atEnd = isAtEnd();
});
new ResizeObserver(() => {
  if (height !== (height = scroller.clientHeight) && atEnd) scrollToEnd();
}).observe(scroller);
