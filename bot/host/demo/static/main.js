// Puts the page together, and sees each action through to its answer.

import { addressComposer, startComposer } from "./composer.js";
import { byId } from "./dom.js";
import { openForm } from "./form.js";
import { retryPictures, reveal, showMessages, steadily } from "./history.js";
import { showNavigation } from "./navigation.js";
import { keepPlace, keptPlace } from "./place.js";
import { ask, connect } from "./socket.js";
import { guardTaps } from "./taps.js";
import { setLocale } from "./timestamps.js";
import { _, setWords } from "./words.js";

const tell = (id, text) => steadily(() => (byId(id).textContent = text));

/** Resolves to the result, as `ask` does. */
async function act(action, details) {
  if (document.body.classList.contains("stopped")) return { unsent: true };
  tell("notice", "");
  const result = await ask(action, details);
  const { error, form, answer } = result;
  if (error) tell("notice", error);
  if (form) openForm(form, (values) => act("submit", { values }));
  if (answer) reveal(answer, { focus: action !== "send" });
  return result;
}

function onView(view) {
  keepPlace(view);
  setWords(view);
  setLocale(view.locale);
  showNavigation(view, act);
  addressComposer(view);
  showMessages(view, act);
}

function onState(state) {
  document.body.className = state;
  tell("status", state === "reconnecting" ? _("Reconnecting…") : "");
  const stopped = _("The demo has stopped. Start it again, and open the new address that it prints.");
  tell("notice", state === "stopped" ? stopped : "");
  byId("box").disabled = state === "stopped";
  if (state === "connected") retryPictures();
}

// Text that changed its font after the first view would move everything.
await Promise.allSettled([...document.fonts].map((font) => font.load()));
connect(keptPlace(), { onView, onState });
startComposer(act);
guardTaps();
