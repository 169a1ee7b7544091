// The dialog that starts a game against the computer from the position on the board.

import { byId, onClick, onSubmit, setText } from "../../lib/dom.js";
import { pageLeft, unlessBusy } from "../../lib/double-click.js";
import { request } from "../../lib/request.js";

/** @import { CheckedDraft } from "../../lib/contract.js" */

/** @param {() => CheckedDraft | null} current */
export function offerToPlayOn(current) {
  const form = byId("play-form", HTMLFormElement);
  onClick("play-on", () => {
    form.side.value = current()?.posed?.scene.colours.near;
    setText(byId("play-fault"), "");
  });
  onSubmit(form, () => {
    const opened = current();
    if (!opened?.posed) return;
    const side = form.side.value === opened.draft.turn ? "mover" : "opponent";
    const setup = { id: opened.posed.id, level: form.level.value, side };
    unlessBusy(form, async () => {
      const { id } = await request("POST", "/api/matches", setup);
      location.assign(`/matches/${encodeURIComponent(id)}`);
      await pageLeft();
    }).catch((error) => setText(byId("play-fault"), error.message));
  });
}
