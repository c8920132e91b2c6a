// An open select menu: beside its button, or as a sheet at the foot of a phone's screen.

import { element, showDialog } from "./dom.js";
import { settle } from "./taps.js";
import { _ } from "./words.js";

export const labelOf = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

export function openMenu(button, menu, onChosen) {
  const { options = [], min_values: least = 1, max_values: most = 1, placeholder } = menu;
  const title = placeholder ?? _("Make a selection");
  const several = most > 1;
  const chosen = new Set(options.filter((option) => option.default).map(({ value }) => value));
  const items = options.map((option) =>
    element("div.option", { role: "option", tabIndex: -1, onclick: () => pick(option.value) },
      element("span", {}, labelOf(option)),
      option.description && element("small", {}, option.description),
    ),
  );
  const list = element("div.options", { role: "listbox", ariaLabel: title }, ...items);
  list.ariaMultiSelectable = several;
  const done = element("button.button.primary", { onclick: () => finish([...chosen]) }, _("Select"));
  const sheet = element("div", {}, element("p.caption", {}, title), list, several && done);
  const dialog = element("dialog.sheet", { ariaLabel: title }, sheet);

  function pick(value) {
    if (!several) return finish(least === 0 && chosen.has(value) ? [] : [value]);
    if (!chosen.delete(value)) chosen.add(value);
    mark();
  }

  function mark() {
    items.forEach((item, at) => (item.ariaSelected = chosen.has(options[at].value)));
    done.disabled = chosen.size < least || chosen.size > most;
  }

  function finish(values) {
    dialog.close();
    onChosen(values);
  }

  function focus(item) {
    for (const other of items) other.tabIndex = other === item ? 0 : -1;
    item?.focus();
  }

  list.onkeydown = (event) => {
    const at = items.indexOf(document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) focus(items.at(next % items.length));
    else if (event.key === "Enter" || event.key === " ") items[at]?.click();
    else return;
    event.preventDefault();
  };
  mark();
  showDialog(dialog);
  settle(dialog);
  place(dialog, button.getBoundingClientRect());
  focus(items.find((item) => item.ariaSelected === "true") ?? items[0]);
}

function place(dialog, { left, top, bottom, width }) {
  dialog.style.setProperty("--left", `${left}px`);
  dialog.style.setProperty("--width", `${width}px`);
  const height = dialog.offsetHeight + 4;
  const fitsBelow = bottom + height < innerHeight;
  dialog.style.setProperty("--top", `${fitsBelow ? bottom + 4 : Math.max(top - height, 4)}px`);
}
