// The list of matches to resume or discard.

import { createBoard } from "../../../board/board.js";
import { byId, html, onClick, setText } from "../../../lib/dom.js";
import { discardMatch, unfinishedMatches } from "../api.js";
import { plainNames } from "../playback/sides.js";
import { capitalised, termsText } from "../text/events.js";
import { closeDialogs, openDialog } from "./dialogs.js";

/** @import { Settings, Unfinished } from "../../../lib/protocol.js" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Settings} settings
 * @param {object} host
 * @param {(id: string) => void} host.resume
 * @param {(id: string) => void} host.onDiscarded
 */
export function bindUnfinished(settings, { resume, onDiscarded }) {
  const list = byId("unfinished-list");
  /** @param {string} text */
  const blame = (text) => setText(byId("unfinished-fault"), text);

  function sayIfEmpty() {
    byId("none-unfinished").hidden = list.childElementCount > 0;
  }

  /** The first press only asks. @type {(id: string, row: HTMLElement) => HTMLElement} */
  function discardButton(id, row) {
    const button = html("button", "button", "Discard");
    /** @param {boolean} asking */
    function ask(asking) {
      button.classList.toggle("fault", asking);
      setText(button, asking ? "Really?" : "Discard");
    }
    function discarded() {
      row.remove();
      sayIfEmpty();
      byId("unfinished").focus();
      onDiscarded(id);
    }
    button.addEventListener("blur", () => ask(false));
    button.addEventListener("click", () => {
      if (!button.classList.contains("fault")) return ask(true);
      discardMatch(id).then(discarded, (error) => blame(error.message));
    });
    return button;
  }

  /** @param {Unfinished} match */
  function add({ id, setup, names, colours, table, played_at }) {
    const { near, far } = plainNames(names);
    const opponent = setup.opponent === "computer" ? capitalised(setup.level) : far;
    const picture = html("div", "miniature");
    const onward = html("button", "button primary", "Resume");
    const row = html("li", "", picture);
    const about = [
      html("h3", "", html("bdi", "", near), " v ", html("bdi", "", opponent)),
      html("p", "muted", `${termsText(setup)} · ${table.points.near}–${table.points.far}`),
      html("p", "muted", WHEN.format(new Date(played_at))),
      html("div", "buttons", onward, discardButton(id, row)),
    ];
    row.append(html("div", "", ...about));
    list.append(row);
    const options = { ...settings, point_numbers: false, cubeless: !setup.cube };
    createBoard(picture, { table, colours, mover: "near" }, options);
    onward.addEventListener("click", () => {
      closeDialogs();
      resume(id);
    });
  }

  async function open() {
    blame("");
    const matches = await unfinishedMatches().catch((error) => blame(error.message));
    list.replaceChildren();
    openDialog("unfinished");
    byId("none-unfinished").hidden = true;
    if (!matches) return;
    matches.forEach(add);
    sayIfEmpty();
  }

  onClick("resume-from-menu", open);
  onClick("resume-from-start", open);
}
