// A page's own words, in the page's language. The functions are those of `appledial_languages`.
//
// The English that is given to them must be a literal, for Babel to find it. The page's head has
// loaded the catalogue as `/words.js`, and whatever that lacks is given in English.

/** @typedef {Record<string, string | number>} Values */
/** @typedef {{ pluralForm: (n: number) => number, messages: Record<string, string[]> }} Catalogue */

/** @type {Catalogue | undefined} */
const catalogue = Reflect.get(globalThis, "CATALOGUE");
const PLACEHOLDER = /\{(\w+)\}/g;

/** The code of the page's language. */
export const LANGUAGE = document.documentElement.lang;

/**
 * A whole sentence or label: `msg("{name} wins!", { name })`.
 * @param {string} english
 * @param {Values} [values]
 */
export function msg(english, values) {
  return fill(catalogue?.messages[english]?.[0] ?? english, values);
}

/**
 * As `msg`, for English that has another sense elsewhere: `msgIn("the die", "Roll")`.
 * @param {string} context
 * @param {string} english
 * @param {Values} [values]
 */
export function msgIn(context, english, values) {
  return fill(catalogue?.messages[`${context}\x04${english}`]?.[0] ?? english, values);
}

/**
 * A message that depends on a number, which is its `{count}` unless a value has that name.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Values} [values]
 */
export function plural(one, many, count, values) {
  const translated = catalogue?.messages[one]?.[catalogue.pluralForm(count)];
  return fill(translated ?? (count === 1 ? one : many), { count, ...values });
}

/**
 * A sentence with elements in it, as children for `h`: `msgWith("Go to {link}.", { link })`.
 * @param {string} english
 * @param {Record<string, Node | string | number>} values
 */
export function msgWith(english, values) {
  const pieces = (catalogue?.messages[english]?.[0] ?? english).split(PLACEHOLDER);
  return pieces.map((piece, index) => (index % 2 ? values[piece] : piece));
}

/**
 * One of the table's addresses, asking for the page's language. Use it for every link and request.
 * @param {string} path
 */
export function inPageLanguage(path) {
  const url = new URL(path, location.href);
  url.searchParams.set("lang", LANGUAGE);
  return url.pathname + url.search + url.hash;
}

/**
 * @param {string} template
 * @param {Values} [values]
 */
function fill(template, values = {}) {
  return template.replace(PLACEHOLDER, (_, name) => String(values[name]));
}
