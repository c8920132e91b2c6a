// The page's own words. Each view brings their translations, from the bot's catalogs.

let translations = {};

export function setWords({ locale, words }) {
  document.documentElement.lang = locale;
  translations = words;
}

/** A field that is not given stays as it is, for the caller to put an element there. */
export function _(english, fields = {}) {
  return (translations[english] ?? english).replace(/\{(\w+)\}/g, (field, name) => fields[name] ?? field);
}
