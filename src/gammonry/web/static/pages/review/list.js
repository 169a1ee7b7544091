// The move list: every game's moves, with their marks and losses.

import { byId, html } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/messages.js";
import { choiceInSentence } from "../../lib/names.js";

/** @import { MatchReview, ReviewedGame, ReviewedMove } from "../../lib/contract.js" */

/** The roll in the player's colour, or a checker where no dice were played. @param {ReviewedMove} move */
export function token({ scene, by }) {
  const dice = scene.thrown?.faces.map(({ value }) => value).join("") ?? "";
  return html("span", `token ${scene.colours[by]} ${dice ? "" : "bare"}`, dice);
}

/** @param {ReviewedGame} game */
export const gameNotes = ({ score, crawford, practice }) =>
  [`${score.near}–${score.far}`, crawford && gettext("Crawford"), practice && gettext("practice")]
    .filter(Boolean)
    .join(" · ");

/** @type {(move: ReviewedMove, name: string) => HTMLElement} */
export function entry(move, name) {
  const words = html("span", "words", html("span", "unseen", `${name}: `), move.text);
  if (move.comment)
    words.append(
      html("span", "commented", html("span", "unseen", " ", pgettext("noun", "comment"))),
    );
  if (move.attempt)
    words.append(
      html(
        "small",
        "",
        gettext("first tried %(choice)s", { choice: choiceInSentence(move.attempt) }),
      ),
    );
  const button = html(
    "button",
    `entry ${move.grade}`,
    token(move),
    words,
    html("span", "loss", move.loss),
    html("span", "mark", move.mark),
  );
  button.dataset.seq = String(move.seq);
  return button;
}

/** @param {(seq: number) => void} go */
export function createList(go) {
  const host = byId("moves");
  document.addEventListener("click", ({ target }) => {
    const seq = target instanceof Element && target.closest(".entry")?.getAttribute("data-seq");
    if (seq) go(Number(seq));
  });

  return {
    /** @type {(review: MatchReview, isListed: (move: ReviewedMove) => boolean, changed?: ReviewedGame[]) => void} */
    draw({ games, names }, isListed, changed = games) {
      const { scrollTop } = host;
      const hadFocus = host !== document.activeElement && host.contains(document.activeElement);
      for (const game of changed) {
        const drawn = html(
          "div",
          "game",
          html(
            "h3",
            "",
            gettext("Game %(game)s", { game: game.number }),
            html("small", "", gameNotes(game)),
          ),
          ...game.moments.filter(isListed).map((each) => entry(each, names[each.by])),
          html("p", "result", game.result),
        );
        // The list is one stop for the Tab key, and the arrows move within it.
        for (const row of drawn.querySelectorAll("button")) row.tabIndex = -1;
        const old = host.children[game.number - 1];
        if (old) old.replaceWith(drawn);
        else host.append(drawn);
      }
      host.scrollTop = scrollTop;
      if (hadFocus && !host.contains(document.activeElement)) host.focus();
    },
    /** @type {(seq: number, reveal: boolean) => void} */
    mark(seq, reveal) {
      host.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const current = host.querySelector(`[data-seq="${seq}"]`);
      if (!(current instanceof HTMLElement)) return;
      current.ariaCurrent = "step";
      if (!reveal) return;
      // Only the list scrolls: on a phone, scrollIntoView would carry the board away too.
      const margin = Math.min(3 * current.offsetHeight, host.clientHeight / 3);
      const lowest = current.offsetTop + current.offsetHeight + margin - host.clientHeight;
      const nearest = Math.min(Math.max(host.scrollTop, lowest), current.offsetTop - margin);
      const isFar = Math.abs(nearest - host.scrollTop) > margin;
      host.scrollTop = isFar ? current.offsetTop - host.clientHeight / 2 : nearest;
    },
  };
}
