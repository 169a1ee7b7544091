// The board, and the two players' names and figures above and below it.

import { createBoard } from "../../board/board.js";
import { other, pipCount, SIDES } from "../../board/position.js";
import { byId, html } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { pipsText } from "../../lib/names.js";
import { createPreview } from "../../parts/panel/preview.js";

/** @import { Options } from "../../board/types.js" */
/** @import { MatchReview, ReviewedMove, Scene } from "../../lib/contract.js" */

/** @type {(first: MatchReview, options: Options) => { preview: ReturnType<typeof createPreview>, show: (review: MatchReview, move?: ReviewedMove) => void }} */
export function createReviewBoard(first, options) {
  let review = first;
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
      const pr = review.pr[side];
      byId(side).replaceChildren(
        html("span", `token bare ${scene.colours[side]}`),
        html("bdi", "name clipped", review.names[side]),
        pr ? html("span", "chip", gettext("PR %(pr)s", { pr })) : "",
        html("span", "pips muted", pipsText(pipCount(table.checkers[seat]))),
        html("b", "", String(table.points[seat])),
      );
    }
  }

  return {
    preview,
    /** A play is drawn as arrows on the position that the player had to judge. */
    show(from, move) {
      review = from;
      scene = move?.scene ?? from.start;
      const trail = move && {
        by: move.by,
        before: scene.table.checkers,
        steps: move.steps,
        arrows: true,
      };
      board.show({ ...scene, trail });
      drawPlayers(scene);
    },
  };
}
