// A form that the bot has opened, which Discord calls a modal.

import { element, showDialog } from "./dom.js";
import { markdown } from "./markdown.js";
import { settle } from "./taps.js";
import { _ } from "./words.js";

const TEXT_DISPLAY = 10;
const PARAGRAPH = 2;

/** A form whose answers did not arrive opens again with them. */
export function openForm({ title, components }, onSubmit, typed = {}) {
  const form = element("form", {},
    element("h2", {}, title),
    ...components.map((holder) => field(holder, typed)),
    element("footer", {},
      element("button.button.secondary", { type: "button", onclick: () => dialog.close() }, _("Close")),
      element("button.button.primary", {}, _("Submit")),
    ),
  );
  const dialog = element("dialog.form", { ariaLabel: title }, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    dialog.close();
    const values = Object.fromEntries(new FormData(form));
    const { unsent } = await onSubmit(values);
    if (unsent) openForm({ title, components }, onSubmit, values);
  };
  showDialog(dialog);
  settle(dialog);
}

/** A text input comes inside a label, or in the older way inside a row. */
function field(holder, typed) {
  if (holder.type === TEXT_DISPLAY) return element("div.text", {}, ...markdown(holder.content, {}));
  const input = holder.component ?? holder.components[0];
  const box = element(input.style === PARAGRAPH ? "textarea" : "input", {
    name: input.custom_id,
    value: typed[input.custom_id] ?? input.value ?? "",
    placeholder: input.placeholder ?? "",
    required: input.required ?? true,
    minLength: input.min_length ?? 0,
    maxLength: input.max_length ?? 4000,
    spellcheck: false,
  });
  const description = holder.description && element("small", {}, holder.description);
  return element("label", {}, element("span", {}, holder.label ?? input.label), description, box);
}
