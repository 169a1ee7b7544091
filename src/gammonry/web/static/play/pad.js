// Dice by hand: six faces to tap, once for each die.

import { byId, onClick, setText } from "./dom.js";
import { whose } from "./words.js";

/** @import { Action, MatchState } from "../protocol.js" */

/**
 * @param {(action: Action) => void} act
 * @param {() => void} double Raises the large cube. The pad lies over the small one.
 */
export function createPad(act, double) {
  const pad = byId("pad");
  const faces = [...pad.querySelectorAll("button[value]")];
  /** @type {MatchState | null} */
  let state = null;
  /** @type {number | null} */
  let first = null;
  let offering = false;

  /** @param {string} [fault] */
  function draw(fault) {
    const hadFocus = pad.contains(document.activeElement);
    pad.hidden = !state || offering;
    if (pad.hidden && hadFocus) byId("board").focus();
    if (!state) return;
    const { waiting, names, colours } = state;
    const by = "by" in waiting ? waiting.by : null;
    const opener = first ? "Black’s die" : "White’s die";
    const title = by ? `${whose(names[by])} ${first ? "second die" : "dice"}` : opener;
    setText(byId("pad-title"), fault ?? title);
    byId("pad-title").classList.toggle("fault", Boolean(fault));
    pad.dataset.colour = by ? colours[by] : first ? "black" : "white";
    pad.classList.toggle("below-result", !by && state.seq > 0);
    faces.forEach((face, index) => {
      face.classList.toggle("entered", index + 1 === first);
    });
    byId("pad-clear").hidden = !first;
    byId("pad-double").hidden =
      !!first || !(by === "near" && "may_double" in waiting && waiting.may_double);
  }

  /** @param {number} die */
  function enter(die) {
    const earlier = first;
    first = earlier ? null : die;
    if (earlier === die && state?.waiting.for === "opening") {
      return draw("A tie: throw again. White’s die");
    }
    draw();
    if (earlier) act({ kind: "roll", dice: [earlier, die] });
  }

  function clear() {
    first = null;
    draw();
  }

  faces.forEach((face, index) => {
    face.addEventListener("click", () => enter(index + 1));
  });
  onClick("pad-clear", clear);
  onClick("pad-double", double);

  return {
    enter,
    clear,
    isUp: () => !pad.hidden,
    /** @param {MatchState | null} next */
    offerFor(next) {
      if (next?.seq !== state?.seq) first = null;
      state = next?.enter_dice ? next : null;
      draw();
    },
    /** @param {boolean} up Whether the large cube is. */
    giveWay(up) {
      if (offering === up) return;
      offering = up;
      draw();
    },
  };
}
