// Any single position on the gesture board, and the choice that the user makes there.

import { createBoard } from "../../board/board.js";
import { commandFor } from "../../board/commands.js";
import { BAR, OFF } from "../../board/position.js";
import { gettext } from "../../lib/messages.js";
import { createPreview } from "./preview.js";

/** @import { BoardAction, Options, Progress } from "../../board/types.js" */
/** @import { Scene } from "../../lib/contract.js" */
/** @import { Choice } from "./types.js" */

/** @type {Options} */
const USUAL = { home: "right", taps: "move", point_numbers: true };

/** @param {number} point */
const pointName = (point) => ({ [BAR]: "bar", [OFF]: "off" })[point] ?? point;

/** @type {(steps: { from: number, to: number }[]) => Choice} */
export const notationOf = (steps) =>
  steps.map(({ from, to }) => `${pointName(from)}/${pointName(to)}`).join(" ");

/** @type {(action: BoardAction) => Choice} */
function choiceOf(action) {
  if (action.kind === "play") return notationOf(action.steps);
  if (action.kind === "roll") return "no double";
  return action.kind === "drop" ? "pass" : action.kind;
}

/**
 * The host needs a size, and takes the board's keys while it has the focus.
 * @param {HTMLElement} host
 * @param {Scene} scene
 * @param {object} [hooks]
 * @param {Partial<Options>} [hooks.options] The user's settings.
 * @param {(choice: Choice) => void} [hooks.onChoice] The board then rests until `show` or `wake`.
 * @param {(progress: Progress) => void} [hooks.onProgress]
 */
export function createPositionBoard(host, scene, { options, onChoice, onProgress } = {}) {
  const board = createBoard(
    host,
    scene,
    { ...USUAL, ...options },
    {
      onAction: (action) => onChoice?.(choiceOf(action)),
      onProgress: (progress) => onProgress?.(progress),
      onDismiss: () => preview.end(),
    },
  );
  const preview = createPreview(board, () => {});

  host.tabIndex = 0;
  host.role = "application";
  host.ariaLabel ??= gettext("Backgammon board");
  // The keys need the focus on the board, since elsewhere they scroll and follow links.
  host.addEventListener("keydown", (event) => {
    const command = commandFor(event.key);
    if (!command || !scene.prompt || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) board.command(command);
  });

  return {
    board,
    preview,
    /** Starts afresh. A scene without a prompt can only be looked at. @param {Scene} next */
    show(next) {
      preview.end();
      scene = next;
      // A scene without a prompt makes the board forget the play.
      board.show({ ...next, prompt: undefined });
      board.show(next);
    },
    /** Lets the user go on from a choice, with the checkers as they lie. */
    wake: () => board.show(scene),
  };
}
