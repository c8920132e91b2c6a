// A message's rows of buttons and menus. Each place keeps its element, and with it the keyboard's focus.

import { element, setChildren } from "./dom.js";
import { labelOf, openMenu } from "./menu.js";
import { _ } from "./words.js";

const BUTTON = 2;
const STYLES = { 1: "primary", 3: "success", 4: "danger" };

/** `use` takes the element, the action and its details. */
export function showControls(parent, rows, use) {
  const hadFocus = parent.contains(document.activeElement);
  setChildren(parent, rows.map((controls, y) => {
    const row = parent.children[y] ?? element("div.row");
    setChildren(row, controls.map((control, x) => draw(row.children[x] ?? element("button"), control, use)));
    return row;
  }));
  if (hadFocus && !parent.contains(document.activeElement)) {
    parent.closest("article").focus({ preventScroll: true });
  }
}

function draw(button, control, use) {
  const isMenu = control.type !== BUTTON;
  const chosen = control.options?.filter((option) => option.default).map(labelOf).join(", ");
  const placeholder = control.placeholder ?? _("Make a selection");
  button.className = isMenu ? "menu" : `button ${STYLES[control.style] ?? "secondary"}`;
  button.classList.toggle("empty", isMenu && !chosen);
  button.textContent = isMenu ? chosen || placeholder : labelOf(control);
  button.ariaHasPopup = isMenu ? "listbox" : null;
  button.ariaDisabled = control.disabled || null; // `disabled` would drop the focus
  button.onclick = () => {
    if (control.disabled) return;
    const details = { control: control.custom_id };
    if (isMenu) openMenu(button, control, (values) => use(button, "choose", { ...details, values }));
    else if (control.url) window.open(control.url, "_blank", "noopener");
    else use(button, "press", details);
  };
  return button;
}
