// The same match from either side of the table, for two people at one device.

import { other } from "../../../board/position.js";

/** @import { Pair } from "../../../board/types.js" */
/** @import { Colour, MatchEvent } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */

/** Swaps `near` and `far` throughout, as keys and as values. @type {(value: any) => any} */
function mirrored(value) {
  if (value === "near" || value === "far") return other(value);
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map((entry) => entry.map(mirrored)));
}

/** @type {(event: MatchEvent, viewer: Colour) => MatchEvent} */
export const eventSeenBy = (event, viewer) =>
  event.colours.near === viewer ? event : mirrored(event);

/** @type {(state: MatchState, viewer: Colour) => MatchState} */
export function stateSeenBy(state, viewer) {
  if (state.colours.near === viewer) return state;
  // Somebody may be called "near".
  const names = { near: state.names.far, far: state.names.near };
  return { ...mirrored(state), names, setup: state.setup };
}

/** Control codes become visible signs, and no name may reverse the sentence around it. @param {string} name */
export const plain = (name) =>
  name
    .replace(/\p{Cc}/gu, (code) =>
      code < " " ? String.fromCharCode(0x2400 + code.charCodeAt(0)) : "\ufffd",
    )
    .replace(/\p{Bidi_Control}/gu, "\ufffd");

/** @type {(names: Pair<string>) => Pair<string>} */
export const plainNames = ({ near, far }) => ({ near: plain(near), far: plain(far) });
