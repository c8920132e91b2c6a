// Puts the page together, and sees each action through to its answer.

import { addressComposer, startComposer } from "./composer.js";
import { byId } from "./dom.js";
import { openForm } from "./form.js";
import { reveal, showMessages } from "./history.js";
import { showNavigation } from "./navigation.js";
import { ask, connect } from "./socket.js";
import { guardTaps } from "./taps.js";

/** Resolves to whether the action was taken. */
async function act(action, details) {
  byId("notice").textContent = "";
  const { error, form, answer } = await ask(action, details);
  if (error) byId("notice").textContent = error;
  if (form) openForm(form, (values) => act("submit", { values }));
  if (answer) reveal(answer, { focus: action !== "send" });
  return !error;
}

function onView(view) {
  showNavigation(view, act);
  addressComposer(view);
  showMessages(view, act);
}

function onStop(words) {
  document.querySelector("dialog")?.close();
  document.body.classList.add("stopped");
  byId("notice").textContent = words;
  byId("box").disabled = true;
}

// Text that changed its font after the first view would move everything.
await Promise.allSettled([...document.fonts].map((font) => font.load()));
connect({ onView, onStop });
startComposer(act);
guardTaps();
