// What players, colours, grades and cube choices are called on every page.

import { gettext, ngettext, pgettext } from "./messages.js";

/** @import { Colour } from "./contract.js" */

/** A sentence on a phone has room for this many letters of a name. */
const LONGEST_NAME = 14;

/** @param {string} name */
export function shortName(name) {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  if (letters.length <= LONGEST_NAME) return name;
  const start = letters.slice(0, LONGEST_NAME - 1).join("");
  return `${start.trimEnd()}…`;
}

/** @param {Colour} colour */
export const colourName = (colour) => (colour === "white" ? gettext("White") : gettext("Black"));

/** @param {number} pips */
export const pipsText = (pips) => ngettext("%(num)s pip", "%(num)s pips", pips);

const GRADE_NAMES = {
  best: gettext("Best"),
  good: gettext("Good"),
  inaccuracy: gettext("Inaccuracy"),
  mistake: gettext("Mistake"),
  blunder: gettext("Blunder"),
};

/** @param {keyof typeof GRADE_NAMES} grade */
export const gradeName = (grade) => GRADE_NAMES[grade];

/** Each as a label, and then as it stands within a sentence. @type {Record<string, string[]>} */
const CUBE_CHOICES = {
  "no double": [gettext("No double"), pgettext("cube choice", "no double")],
  double: [gettext("Double"), pgettext("cube choice", "double")],
  take: [gettext("Take"), pgettext("cube choice", "take")],
  pass: [gettext("Pass"), pgettext("cube choice", "pass")],
  beaver: [gettext("Beaver"), pgettext("cube choice", "beaver")],
};

/** A cube choice as a label. A play's notation stays as it is. @param {string} choice */
export const choiceName = (choice) => CUBE_CHOICES[choice]?.[0] ?? choice;

/** @param {string} choice */
export const choiceInSentence = (choice) => CUBE_CHOICES[choice]?.[1] ?? choice;
