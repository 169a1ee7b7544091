// The menu, and the dialog that asks how much to resign.

import { byId, onClick } from "./dom.js";

/** @import { MatchState, Result } from "../protocol.js" */

/** @type {Result[]} */
const RESULTS = ["single", "gammon", "backgammon"];

/**
 * @param {object} host
 * @param {() => void} host.newMatch
 * @param {(result: Result) => void} host.resign
 * @param {(text: string) => void} host.notice
 */
export function createMenu({ newMatch, resign, notice }) {
  const menu = byId("menu", HTMLDialogElement);
  const resigning = byId("resigning", HTMLDialogElement);
  let xgid = "";

  /** @type {(id: string, dialog: HTMLDialogElement, handle: () => void) => void} */
  function item(id, dialog, handle) {
    onClick(id, () => {
      dialog.close();
      handle();
    });
  }

  function copyXgid() {
    // Where the browser keeps the clipboard to itself, the ID can still be selected by hand.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(xgid))
      .then(
        () => notice("XGID copied"),
        () => prompt("Copy this position:", xgid),
      );
  }

  onClick("open-menu", () => menu.showModal());
  item("new-match", menu, newMatch);
  item("copy-xgid", menu, copyXgid);
  item("resign", menu, () => resigning.showModal());
  for (const result of RESULTS) item(`resign-${result}`, resigning, () => resign(result));
  for (const dialog of [menu, resigning]) {
    // The dialog's content fills it, so only a click on the backdrop lands on the dialog itself.
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  }

  return {
    /** With no state, nothing that needs one can be chosen. @param {MatchState | null} state */
    offerFor(state) {
      xgid = state?.xgid ?? "";
      byId("copy-xgid", HTMLButtonElement).disabled = !xgid;
      byId("resign", HTMLButtonElement).disabled = !state?.may_resign;
      if (!state?.may_resign) resigning.close();
    },
  };
}
