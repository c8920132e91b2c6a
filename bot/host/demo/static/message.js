// One message: text, then files, then controls. An edit reuses its elements, so nothing flickers or moves.

import { avatar } from "./avatar.js";
import { showControls } from "./controls.js";
import { element, setChildren } from "./dom.js";
import { markdown } from "./markdown.js";
import { hold, settle } from "./taps.js";
import { timeOfDay } from "./timestamps.js";
import { _ } from "./words.js";

const KILOBYTES = { style: "unit", unit: "kilobyte", maximumFractionDigits: 2 };

export class Message {
  root = element("article.message", { tabIndex: -1 });
  body = element("div.body");
  rows = element("div.rows");
  #text = element("div.text");
  #files = element("div.files");
  #act;
  #drawn;

  constructor(act) {
    this.#act = act;
  }

  update(message, view) {
    if (!this.#drawn) this.#build(message, view);
    if (this.#drawn === (this.#drawn = JSON.stringify(message))) return;
    settle(this.root);
    this.root.classList.toggle("pinged", message.pinged);
    const name = view.names[message.author];
    const thinking = element("span.thinking", {}, _("{name} is thinking…", { name }));
    if (this.#text.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    this.#text.replaceChildren(...(message.thinking ? [thinking] : markdown(message.text, view.names)));
    const old = this.#files.children;
    const files = message.files.map((file, at) => (file.size ? picture(file, old[at]) : download(file)));
    setChildren(this.#files, files);
    showControls(this.rows, message.rows, (...use) => this.#use(message.id, ...use));
  }

  #build(message, view) {
    const heading = element("div.author", {},
      avatar(message.author, view),
      element("span.name", {}, view.names[message.author]),
      message.author === view.bot && element("span.badge", {}, _("APP")),
      timeOfDay(message.time),
    );
    this.body.append(this.#text, this.#files, this.rows);
    this.root.classList.toggle("private", message.private);
    setChildren(this.root, [
      message.command && cause(message, view),
      heading,
      this.body,
      message.private && privacy(() => this.#act("dismiss", { message: message.id })),
    ]);
  }

  /** One tap at a time: a second would name a control that the first is about to replace. */
  async #use(message, source, action, details) {
    if (this.root.ariaBusy === "true") return;
    this.root.ariaBusy = true;
    source.classList.add("waiting");
    await hold(this.root, this.#act(action, { message, ...details }));
    source.classList.remove("waiting");
    this.root.ariaBusy = false;
  }
}

function cause({ asker, command }, view) {
  const fields = {
    "{name}": element("span.name", {}, view.names[asker]),
    "{command}": element("span.mention", {}, `/${command}`),
  };
  const pieces = _("{name} used {command}").split(/(\{\w+\})/).map((piece) => fields[piece] ?? piece);
  return element("div.cause", {}, avatar(asker, view), ...pieces);
}

function privacy(onclick) {
  const dismiss = element("button", { onclick }, _("Dismiss message"));
  return element("div.privacy", {}, _("Only you can see this"), " · ", dismiss);
}

/** A browser goes on showing an image's old source until the new one has loaded. */
function picture({ url, name, alt, size: [width, height] }, old) {
  const image = old?.matches("img") ? old : element("img");
  image.style.setProperty("--width", width);
  image.style.setProperty("--height", height);
  image.alt = alt ?? name;
  if (image.getAttribute("src") !== url) image.src = url;
  return image;
}

function download({ url, name, bytes }) {
  const size = (bytes / 1000).toLocaleString(document.documentElement.lang, KILOBYTES);
  const link = element("a", { href: url, download: name }, name);
  return element("div.download", {}, link, element("small", {}, size));
}
