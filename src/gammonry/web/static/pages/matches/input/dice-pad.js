// Dice by hand: six faces to tap, once for each die. The pair is private until it is confirmed.

import { layOut } from "../../../board/geometry.js";
import { byId, onClick, setText } from "../../../lib/dom.js";
import { gettext } from "../../../lib/messages.js";
import { playerOf } from "../text/events.js";

/** @import { Action, Settings } from "../../../lib/contract.js" */
/** @import { MatchState } from "../types.js" */

/** @type {(state: MatchState, dice: number[]) => string} */
function titleFor(state, [first, second]) {
  if (!("by" in state.waiting)) {
    if (second) return gettext("White %(first)s, Black %(second)s", { first, second });
    return first ? gettext("Black’s die") : gettext("White’s die");
  }
  const { name, isYou } = playerOf(state, state.waiting.by);
  const dice = `${first}-${second}`;
  if (second)
    return isYou
      ? gettext("Your %(dice)s", { dice })
      : gettext("%(name)s’s %(dice)s", { name, dice });
  if (first) return isYou ? gettext("Your second die") : gettext("%(name)s’s second die", { name });
  return isYou ? gettext("Your dice") : gettext("%(name)s’s dice", { name });
}

/**
 * @param {Settings} settings
 * @param {(action: Action) => void} act
 * @param {() => void} double Raises the large cube.
 */
export function createDicePad(settings, act, double) {
  const pad = byId("pad");
  const board = byId("board");
  const faces = [...pad.querySelectorAll("button[value]")];
  /** @type {MatchState | null} */
  let state = null;
  /** @type {number[]} */
  let dice = [];
  let offering = false;

  /** Lays a card on each half of the board, which leaves the bar and the cube free. */
  function fit() {
    const size = /** @type {const} */ ([board.clientWidth || 1, board.clientHeight || 1]);
    const { width, scale, bar, halves } = layOut(...size, settings.home);
    const lengths = { shift: bar.x - width / 2, bar: bar.width, half: halves.left.width };
    for (const [name, length] of Object.entries(lengths)) {
      pad.style.setProperty(`--${name}`, `${length * scale}px`);
    }
  }

  /** @param {string} [fault] */
  function draw(fault) {
    const hadFocus = pad.contains(document.activeElement);
    pad.hidden = !state || offering;
    if (pad.hidden && hadFocus) board.focus();
    if (!state) return;
    const { waiting, colours } = state;
    const by = "by" in waiting ? waiting.by : null;
    setText(byId("pad-title"), fault ?? titleFor(state, dice));
    byId("pad-title").classList.toggle("fault", Boolean(fault));
    pad.dataset.colour = by ? colours[by] : dice.length === 1 ? "black" : "white";
    pad.classList.toggle("below-result", !by && state.seq > 0);
    faces.forEach((face, index) => {
      face.classList.toggle("entered", dice.includes(index + 1));
    });
    byId("pad-clear").hidden = dice.length === 0;
    byId("pad-send").hidden = dice.length < 2;
    byId("pad-double").hidden =
      dice.length > 0 || !(by === "near" && "may_double" in waiting && waiting.may_double);
  }

  /** @type {(entered: number[], fault?: string) => void} */
  function show(entered, fault) {
    dice = entered;
    draw(fault);
  }

  /** A third die starts the entry again. @param {number} die */
  function enter(die) {
    if (dice.length !== 1) show([die]);
    else if (dice[0] !== die || state?.waiting.for !== "opening") show([dice[0], die]);
    else show([], gettext("A tie: throw again. White’s die"));
  }

  function send() {
    const [first, second] = dice;
    if (!second) return;
    show([]);
    act({ kind: "roll", dice: [first, second] });
  }

  faces.forEach((face, index) => {
    face.addEventListener("click", () => enter(index + 1));
  });
  onClick("pad-clear", () => show([]));
  onClick("pad-send", send);
  onClick("pad-double", double);
  new ResizeObserver(fit).observe(board);

  return {
    enter,
    send,
    fit,
    takeBack: () => show(dice.slice(0, -1)),
    isUp: () => !pad.hidden,
    /** @param {MatchState | null} next */
    offerFor(next) {
      if (next?.seq !== state?.seq) dice = [];
      state = next?.enter_dice ? next : null;
      draw();
    },
    /** @param {boolean} up Whether the large cube is up. */
    giveWay(up) {
      if (offering === up) return;
      offering = up;
      draw();
    },
  };
}
