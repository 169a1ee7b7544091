// The board, and the two players' names and figures above and below it.

import { createBoard } from "../../board/board.js";
import { other, pipCount, SIDES } from "../../board/position.js";
import { byId, html } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { pipsText } from "../../lib/names.js";
import { createPreview } from "../../parts/panel/preview.js";

/** @import { Options, Scene } from "../../board/types.js" */
/** @import { Moment, Sheet } from "./types.js" */

/** @type {(first: Sheet, options: Options) => { preview: ReturnType<typeof createPreview>, show: (sheet: Sheet, moment?: Moment) => void }} */
export function createReviewBoard(first, options) {
  let sheet = first;
  let scene = first.start;
  const board = createBoard(byId("board"), scene, options);
  const preview = createPreview(board, (text, cover) => {
    byId("showing").textContent = text;
    drawPlayers(cover ?? scene);
  });

  /** @param {Scene} shown */
  function drawPlayers({ table, flipped }) {
    for (const side of SIDES) {
      const seat = flipped ? other(side) : side;
      const pr = sheet.pr[side];
      byId(side).replaceChildren(
        html("span", `token bare ${scene.colours[side]}`),
        html("bdi", "name", sheet.names[side]),
        pr ? html("span", "chip", gettext("PR %(pr)s", { pr })) : "",
        html("span", "pips muted", pipsText(pipCount(table.checkers[seat]))),
        html("b", "", String(table.points[seat])),
      );
    }
  }

  return {
    preview,
    /** A play is drawn as arrows on the position that the player had to judge. */
    show(from, moment) {
      sheet = from;
      scene = moment?.scene ?? from.start;
      const trail = moment && {
        by: moment.by,
        before: scene.table.checkers,
        steps: moment.steps,
        arrows: true,
      };
      board.show({ ...scene, trail });
      drawPlayers(scene);
    },
  };
}
