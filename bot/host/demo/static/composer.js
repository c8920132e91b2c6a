// The message box, and the file that goes with it.

import { byId } from "./dom.js";
import { closeSuggestions, startSuggestions } from "./suggestions.js";
import { _ } from "./words.js";

const LARGEST_FILE = 10 * 2 ** 20; // as on Discord
const box = byId("box");
let attached;

export function addressComposer(view) {
  const { sign, name } = view.channels[view.channel];
  const player = view.names[view.players[view.player]];
  box.placeholder = _("Message {channel} as {player}", { channel: sign + name, player });
  box.ariaLabel = _("Message");
  byId("suggestions").ariaLabel = _("Suggestions");
  byId("attach").ariaLabel = _("Attach a file");
  byId("send").ariaLabel = _("Send");
  attach(attached);
}

export function startComposer(act) {
  startSuggestions();
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    send(act);
  };
  byId("attach").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    choose(target.files[0]);
    target.value = ""; // or the same file could not be chosen again
  };
  byId("attached").onclick = () => choose(undefined);
  box.addEventListener("input", () => (byId("notice").textContent = ""));
  // As on Discord, typing anywhere goes into the box. Space is left to the buttons.
  document.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (/^\S$/.test(key) && !ctrlKey && !metaKey && !document.querySelector("dialog")) box.focus();
  });
}

/** As if its name and a space had been typed. */
export function startCommand(name) {
  box.value = `${name} `;
  box.focus();
  box.dispatchEvent(new Event("input"));
}

async function send(act) {
  const [text, file] = [box.value, attached];
  if (!text.trim() && !file) return;
  box.value = "";
  attach(undefined);
  closeSuggestions();
  const { error, unsent } = await act("send", { text, file });
  if ((error || unsent) && !box.value) {
    box.value = text;
    attach(file);
  }
}

function choose(file) {
  box.focus();
  attach(undefined);
  if (!file) return;
  const refuse = (words) => (byId("notice").textContent = words);
  if (file.size > LARGEST_FILE) return refuse(_("A file can have 10 MB at most."));
  const reader = new FileReader();
  reader.onload = () => attach({ name: file.name, base64: reader.result.split(",")[1] ?? "" });
  reader.onerror = () => refuse(_("{file} can't be read.", { file: file.name }));
  reader.readAsDataURL(file);
}

function attach(file) {
  attached = file;
  Object.assign(byId("attached"), {
    hidden: !file,
    textContent: file?.name,
    ariaLabel: file && _("Remove {file}", { file: file.name }),
  });
}
