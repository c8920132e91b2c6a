// Choosing the channel, the player and their language.

import { avatar } from "./avatar.js";
import { byId, element } from "./dom.js";
import { _ } from "./words.js";

export function showNavigation(view, act) {
  if (!byId("server").textContent) build(view, act);
  for (const [id, chosen] of [["channels", view.channel], ["players", view.player]]) {
    [...byId(id).children].forEach((button, place) => (button.ariaPressed = place === chosen));
  }
  byId("channels").ariaLabel = _("Channel");
  byId("playing-as").textContent = _("Playing as");
  byId("language").ariaLabel = _("The language of your Discord");
  byId("language").value = view.locale;
  const { sign, name, topic } = view.channels[view.channel];
  byId("heading").replaceChildren(...title(sign, name), element("span.topic", {}, topic));
  byId("welcome").replaceChildren(element("h2", {}, sign + name), element("p", {}, topic));
}

function build(view, act) {
  const button = (place, ...children) =>
    element("button", { onclick: () => act("sit", { place }) }, ...children);
  document.title = byId("server").textContent = view.server;
  byId("channels").append(
    ...view.channels.map(({ sign, name }, channel) => button({ channel }, ...title(sign, name))),
  );
  byId("language").append(...Object.entries(view.languages).map(([value, name]) => new Option(name, value)));
  byId("language").onchange = ({ target }) => act("speak", { locale: target.value });
  byId("players").append(
    ...view.players.map((id, player) =>
      button({ player }, avatar(id, view), element("span.name", {}, view.names[id])),
    ),
  );
}

const title = (sign, name) => [element("span.sign", {}, sign), element("span", {}, name)];
