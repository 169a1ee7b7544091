// The menu's actions on a match: resigning, undoing and giving up.

import { closeDialogs, openDialog } from "./dialogs.js";
import { byId, onClick, setText } from "./dom.js";
import { isSession, pointsText } from "./words.js";

/** @import { Action, MatchState, Result } from "../protocol.js" */

/** @type {Result[]} */
const RESULTS = ["single", "gammon", "backgammon"];

/**
 * @param {object} host
 * @param {() => void} host.newGame
 * @param {() => void} host.takeBack
 * @param {(action: Action) => void} host.act
 * @param {(text: string) => void} host.notice
 */
export function createMenu({ newGame, takeBack, act, notice }) {
  /** @type {MatchState | null} */
  let state = null;
  let steps = 0;

  /** @type {(id: string, handle: () => void) => void} */
  function item(id, handle) {
    onClick(id, () => {
      closeDialogs();
      handle();
    });
  }

  function resign() {
    if (state?.may_resign) openDialog("resigning");
    else if (state) notice("There is nothing to resign just now");
  }

  function undo() {
    if (!state) return;
    if (steps > 0) takeBack();
    else if (!state.may_undo) notice("Nothing to undo");
    else if (state.practice) act({ kind: "undo" });
    else openDialog("undoing");
  }

  function askToGiveUp() {
    if (!state) return;
    const { terms, waiting } = state;
    const kind = terms.length ? "match" : "game";
    const deed = isSession(terms) ? "End the session" : `Give up the ${kind}`;
    const cost = waiting.for === "opening" ? "" : "The game in progress is lost. ";
    setText(byId("giving-up-title"), `${deed}?`);
    setText(byId("giving-up-text"), `${cost}You cannot play on afterwards.`);
    setText(byId("forfeit"), deed);
    openDialog("giving-up");
  }

  function enable() {
    byId("give-up", HTMLButtonElement).disabled = !state || state.waiting.for === "nothing";
    byId("resign", HTMLButtonElement).disabled = !state?.may_resign;
    byId("undo", HTMLButtonElement).disabled = !state || !(steps > 0 || state.may_undo);
  }

  item("new-game", newGame);
  item("resign", resign);
  item("undo", undo);
  item("undo-play", () => act({ kind: "undo" }));
  item("give-up", askToGiveUp);
  item("forfeit", () => act({ kind: "forfeit" }));
  for (const result of RESULTS) item(`resign-${result}`, () => act({ kind: "resign", result }));

  return {
    resign,
    undo,
    /** With no state, nothing that needs one can be chosen. @param {MatchState | null} next */
    offerFor(next) {
      state = next;
      enable();
      if (state) setText(byId("give-up-text"), isSession(state.terms) ? "End session" : "Give up");
      const points = state?.resign_points;
      for (const result of RESULTS) {
        setText(byId(`${result}-costs`), points ? pointsText(points[result]) : "");
      }
      if (!state?.may_resign) byId("resigning", HTMLDialogElement).close();
      if (!state?.may_undo) byId("undoing", HTMLDialogElement).close();
    },
    /** @param {number} made How many steps the play being built has. */
    follow(made) {
      steps = made;
      enable();
    },
  };
}
