// Discord's <t:SECONDS:STYLE>, in the chosen language and the visitor's time zone.

import { element } from "./dom.js";

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60, second: 1 };
let locale;

/** English follows the browser's own kind, if it has one, so that London keeps its dates. */
export function setLocale(chosen) {
  // Not a tag such as "en-US@posix", which some systems give and Intl refuses.
  const isEnglish = (code) => /^en(-[A-Z]{2})?$/.test(code);
  locale = (isEnglish(chosen) && navigator.languages.find(isEnglish)) || chosen;
}

export const timestamp = (seconds, style = "f") => time("time.stamp", new Date(seconds * 1000), style);
export const timeOfDay = (moment) => time("time", new Date(moment), "t");

function time(tag, date, style) {
  const made = element(tag, { dateTime: date.toISOString() });
  made.dataset.style = style;
  word(made);
  return made;
}

function word(time) {
  const [date, { style }] = [new Date(time.dateTime), time.dataset];
  const words = style === "R" ? relative(date) : date.toLocaleString(locale, STYLES[style]);
  if (time.textContent !== words) time.textContent = words;
  time.title = date.toLocaleString(locale, STYLES.F);
}

function relative(date) {
  const seconds = (date - Date.now()) / 1000;
  const [unit, length] = Object.entries(UNITS).find(([, one]) => Math.abs(seconds) >= one) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / length), unit);
}

setInterval(() => document.querySelectorAll("time[data-style=R]").forEach(word), 1000);
