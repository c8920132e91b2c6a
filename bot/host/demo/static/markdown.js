// Discord's Markdown, which is not CommonMark: every line break counts, __ underlines, and -# is small print.

import { startCommand } from "./composer.js";
import { element } from "./dom.js";
import { timestamp } from "./timestamps.js";
import { _ } from "./words.js";

// A rule is a sticky pattern, and what to make of its match and the names of users, channels and roles.
const wrap = (tag, properties) => ([, inner], names) => element(tag, properties, ...inline(inner, names));
const link = (href, text) => element("a", { href, target: "_blank", rel: "noreferrer" }, text);
const quote = (text, names) => element("blockquote", {}, ...markdown(text, names));
const mention = (text) => element("span.mention", {}, text);
const command = (name) =>
  element("button.mention", { type: "button", onclick: () => startCommand(name) }, name);

const INLINE = [
  [/\\([^\p{L}\p{N}\s])/uy, ([, escaped]) => escaped],
  [/```(?:[\w+-]*\n)?([^]+?)\n?```\n?/y, ([, code]) => element("pre", {}, code)],
  [/(``?)([^]*?[^`])\1(?!`)/y, ([, , code]) => element("code", {}, code)],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, wrap("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, wrap("u")],
  [/\*(?!\s)((?:\*\*|\\[^]|[^\\*])+?)(?<!\s)\*(?!\*)/y, wrap("em")],
  [/\b_((?:\\[^]|[^\\_])+?)_\b/y, wrap("em")],
  [/~~([^]+?)~~/y, wrap("s")],
  [/\|\|([^]+?)\|\|/y, wrap("span.spoiler", { tabIndex: 0 })],
  [/<(?:@[!&]?|(#))(\d+)>/y, ([, hash, id], names) => mention((hash ?? "@") + (names[id] ?? _("unknown")))],
  [/<(\/[\w -]+):\d+>/y, ([, name]) => command(name)],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, ([, seconds, style]) => timestamp(seconds, style)],
  [/\[([^\]\n]+)\]\(<?(https?:\/\/[^\s>)]+)>?\)/y, ([, text, href]) => link(href, text)],
  [/<(https?:\/\/[^\s>]+)>/y, ([, href]) => link(href, href)],
  [/https?:\/\/[^\s<]*[^\s<.,:;"')\]]/y, ([href]) => link(href, href)],
];

const RULES = [
  [/^(#{1,3}) +(.+)\n?/my, ([, level, text], names) => wrap(`h${level.length + 2}`)([, text], names)],
  [/^-# +(.+)\n?/my, wrap("small")],
  [/^(?:> .*\n?)+/my, ([lines], names) => quote(lines.replace(/^> /gm, ""), names)],
  [/^(?: *[-*] +.+\n?)+/my, ([lines], names) => element("ul", {}, ...items(lines, names))],
  [/^(?:\d+\. +.+\n?)+/my, ([all], names) => element("ol", { start: parseInt(all) }, ...items(all, names))],
  ...INLINE,
];

/** Returns elements and strings. */
export const markdown = (text, names) => read(text, names, RULES);
const inline = (text, names) => read(text, names, INLINE);

function items(lines, names) {
  const texts = lines.trimEnd().split("\n").map((line) => line.replace(/ *\S+ +/, ""));
  return texts.map((text) => element("li", {}, ...inline(text, names)));
}

function read(text, names, rules) {
  const pieces = [];
  for (let at = 0; at < text.length; ) {
    const [piece, length] = pieceAt(text, at, names, rules);
    if (typeof piece === "string" && typeof pieces.at(-1) === "string") pieces.push(pieces.pop() + piece);
    else pieces.push(piece);
    at += length;
  }
  return pieces;
}

function pieceAt(text, at, names, rules) {
  for (const [pattern, make] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    // In the middle of an emoji, a Unicode pattern steps back to its start.
    if (match?.index === at) return [make(match, names), match[0].length];
  }
  return [text[at], 1];
}
