// How far the engine looked.

import { gettext, pgettext } from "./messages.js";

/** The `ply` of an answer at the deep level, which is beyond that of any search. */
export const DEEP = 8;

/** @param {number} ply */
export const depthLabel = (ply) =>
  ply === DEEP ? pgettext("depth", "deep") : gettext("%(ply)s-ply", { ply });

/** A request gives the deep level by name. @param {number} ply */
export const askedDepth = (ply) => (ply === DEEP ? "deep" : ply);
