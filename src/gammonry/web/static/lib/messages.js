// The words that people read, from the same catalogue as the server's. The page carries it.

/** @typedef {Record<string, string | number>} Fields */

/** @type {{ messages?: Record<string, string[]>, plurals?: number[] }} */
const { messages = {}, plurals = [] } = JSON.parse(
  document.getElementById("catalogue")?.textContent ?? "{}",
);

/** For `Intl`. Our English is British. */
export const locale = (document.documentElement.lang || "en").replace(/^en$/, "en-GB");

/** @type {(message: string, fields: Fields) => string} */
function filled(message, fields) {
  return message.replace(/%\((\w+)\)s|%%/g, (_, name) => (name ? String(fields[name]) : "%"));
}

/** @type {(message: string, fields?: Fields) => string} */
export function gettext(message, fields = {}) {
  return filled(messages[message]?.[0] ?? message, fields);
}

/**
 * For a word with several meanings.
 * @type {(context: string, message: string, fields?: Fields) => string}
 */
export function pgettext(context, message, fields = {}) {
  return filled(messages[`${context}\x04${message}`]?.[0] ?? message, fields);
}

/**
 * The count is also the field `num`, unless that is given.
 * @type {(singular: string, plural: string, num: number, fields?: Fields) => string}
 */
export function ngettext(singular, plural, num, fields = {}) {
  const form = plurals[num < 100 ? num : 100 + (num % 100)];
  return filled(messages[singular]?.[form] ?? (num === 1 ? singular : plural), { num, ...fields });
}

/** @type {(items: string[], type?: "conjunction" | "disjunction") => string} */
export function formatList(items, type = "conjunction") {
  return new Intl.ListFormat(locale, { type }).format(items);
}
