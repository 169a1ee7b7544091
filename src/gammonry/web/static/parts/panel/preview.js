// Shows something else on the board for a while: a candidate, a past move or a replay.

import { pause } from "../../pages/matches/playback/playback.js";

/** @import { Board, Scene } from "../../board/types.js" */
/** @import { Beat } from "../../pages/matches/playback/frames.js" */
/** @typedef {ReturnType<typeof createPreview>} Preview */
/** @typedef {() => { scene: Scene, text: string }} Subject */

/**
 * @param {Board} board
 * @param {(text: string, scene: Scene | null) => void} onChange
 */
export function createPreview(board, onChange) {
  /** The row being pointed at, or the replay that is running. @type {HTMLElement | Beat[] | null} */
  let owner = null;

  /** @param {HTMLElement | Beat[] | null} next */
  function handTo(next) {
    if (owner instanceof HTMLElement) owner.ariaPressed = "false";
    owner = next;
    if (owner instanceof HTMLElement) owner.ariaPressed = "true";
  }

  function end() {
    if (!owner) return;
    handTo(null);
    board.preview(null);
    onChange("", null);
  }

  /** @type {(row: HTMLElement, subject: Subject) => void} */
  function point(row, subject) {
    if (owner === row) return;
    handTo(row);
    const { scene, text } = subject();
    board.preview(scene);
    onChange(text, scene);
  }

  return {
    end,
    point,
    /** Shows a row's subject under the mouse, on keyboard focus, and from one tap to the next. @type {(row: HTMLButtonElement, subject: Subject) => void} */
    attach(row, subject) {
      let byMouse = false;
      let byKeys = false;
      const leave = () => owner === row && end();
      row.ariaPressed = "false";
      // Not pointerenter: a list that scrolls under a resting mouse is not being pointed at.
      row.addEventListener(
        "pointermove",
        (event) => event.pointerType === "mouse" && point(row, subject),
      );
      row.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && leave());
      row.addEventListener("pointerdown", (event) => {
        byMouse = event.pointerType === "mouse";
      });
      row.addEventListener("click", () =>
        owner === row && !byMouse ? end() : point(row, subject),
      );
      row.addEventListener("focus", () => {
        byKeys = row.matches(":focus-visible");
        if (byKeys) point(row, subject);
      });
      row.addEventListener("blur", () => byKeys && leave());
    },
    /** @param {Beat[]} beats */
    async replay(beats) {
      handTo(beats);
      for (const [index, beat] of beats.entries()) {
        board.preview(beat.scene, index > 0);
        onChange(beat.text, beat.scene);
        await pause(beat);
        if (owner !== beats) return;
      }
      end();
    },
  };
}
