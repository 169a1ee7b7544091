// The menu's actions on a match: resigning, undoing, correcting dice and giving up.

import { byId, onClick, setText } from "../../../lib/dom.js";
import { does, isSession, pointsText, shortName } from "../text/events.js";
import { closeDialogs, openDialog } from "./dialogs.js";

/** @import { Action, MatchState, Result } from "../../../lib/protocol.js" */

/** @type {Result[]} */
const RESULTS = ["single", "gammon", "backgammon"];

/** Two people at one device must be told which of them is meant. @param {MatchState} state */
const isShared = ({ setup, duel }) => setup.opponent === "person" && !duel;

/** Who loses what by giving up now. @param {MatchState} state */
function concessionText(state) {
  const { terms, waiting, table } = state;
  const names = state.duel ? { ...state.names, near: "You" } : state.names;
  const concedes = does(names, "near", "concede");
  const wins = does(names, "far", "win");
  if (terms.length) return `${concedes} the match, and ${wins} it.`;
  if (waiting.for === "opening") return "No game is in progress, so nobody loses a point.";
  return `${concedes} the game in progress, and ${wins} ${pointsText(table.cube.value)}.`;
}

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
    else if (!state.may_undo && state.may_retract) correctDice();
    else if (!state.may_undo) notice("Nothing to undo");
    else if (state.practice) act({ kind: "undo" });
    else openDialog("undoing");
  }

  function correctDice() {
    if (state?.may_retract) act({ kind: "retract" });
    else if (state?.terms.dice_by_hand) notice("There are no dice to correct just now");
  }

  function askToGiveUp() {
    if (!state) return;
    const { terms } = state;
    const kind = terms.length ? "match" : "game";
    const deed = isSession(terms) ? "End the session" : `Give up the ${kind}`;
    setText(byId("giving-up-title"), `${deed}?`);
    setText(byId("giving-up-text"), `${concessionText(state)} You cannot play on afterwards.`);
    setText(byId("forfeit"), deed);
    openDialog("giving-up");
  }

  function enable() {
    byId("give-up", HTMLButtonElement).disabled = !state || state.waiting.for === "nothing";
    byId("resign", HTMLButtonElement).disabled = !state?.may_resign;
    byId("undo", HTMLButtonElement).disabled =
      !state || !(steps > 0 || state.may_undo || state.may_retract);
    byId("correct-dice", HTMLButtonElement).disabled = !state?.may_retract;
    byId("correct-instead").hidden = !state?.may_retract;
  }

  item("new-game", newGame);
  item("resign", resign);
  item("undo", undo);
  item("undo-play", () => act({ kind: "undo" }));
  // The second click of a double one would take back the throw before, too.
  byId("correct-dice").addEventListener("click", ({ detail }) => detail < 2 && correctDice());
  item("correct-instead", correctDice);
  item("give-up", askToGiveUp);
  item("forfeit", () => act({ kind: "forfeit" }));
  for (const result of RESULTS) item(`resign-${result}`, () => act({ kind: "resign", result }));

  return {
    resign,
    undo,
    correctDice,
    /** With no state, nothing that needs one can be chosen. @param {MatchState | null} next */
    offerFor(next) {
      state = next;
      enable();
      if (state) {
        const resigns = `${shortName(state.names.near)} offers to resign`;
        setText(byId("resigning-title"), isShared(state) ? resigns : "Offer to resign");
        setText(byId("give-up-text"), isSession(state.terms) ? "End session" : "Give up");
        byId("correct-dice").hidden = !state.terms.dice_by_hand;
      }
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
