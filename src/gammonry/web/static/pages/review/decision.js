// What is shown of one decision: the verdict, the candidates, the why and the file's own notes.

import { askedDepth } from "../../lib/depths.js";
import { byId, html } from "../../lib/dom.js";
import { gettext, pgettext, sentenceCase } from "../../lib/messages.js";
import { choiceName } from "../../lib/names.js";
import { stream } from "../../lib/request.js";
import { readPosition } from "../../parts/panel/api.js";
import { sceneAfter } from "../../parts/panel/figures.js";
import { analysisPath } from "../../parts/panel/menu.js";
import { createPanel } from "../../parts/panel/panel.js";
import { createReference } from "../../parts/reference/reference.js";
import { toast } from "../../parts/site/popups.js";
import { clearWhy, showWhy } from "../../parts/why/why.js";
import { token } from "./list.js";

/** @import { Analysis, FileLine, MatchReview, ReviewedMove, Side } from "../../lib/contract.js" */
/** @import { Preview } from "../../parts/panel/preview.js" */
/** @import { Ask } from "../../parts/panel/types.js" */

/** The engine is not asked why about a move that is only being stepped past. */
const DWELL_MS = 350;

/** @type {(move: ReviewedMove, review: MatchReview) => Analysis | undefined} */
const analysisOf = ({ judged, open }, { unmade }) =>
  (open ? unmade : judged?.analysis) ?? undefined;

/**
 * @param {string} matchId
 * @param {Preview} preview
 * @param {(side: Side) => boolean} isYou Whether the reader sits on this side.
 * @param {() => void} onKept A deeper result has been stored, or a rollout has changed.
 */
export function createDecision(matchId, preview, isYou, onKept) {
  /** @type {ReviewedMove} */
  let move;
  /** @type {MatchReview} */
  let review;
  /** Identifies what is on show, so that an update to other moves does not redraw it. */
  let drawn = "";
  let explained = "";
  let asking = 0;
  let dwell = 0;

  /** @type {Ask} */
  async function ask(_subject, ply, answer, signal) {
    const depth = askedDepth(ply);
    asking += 1;
    try {
      await stream(`/api/reviews/${matchId}/decisions/${move.seq}`, { depth }, answer, signal);
    } finally {
      asking -= 1;
      onKept();
    }
  }
  const reference = createReference(byId("reference", HTMLDetailsElement));
  const panel = createPanel(byId("analysis"), {
    preview,
    ask,
    onAnalysis: reference.show,
    onRollout: onKept,
  });

  function explain() {
    const { id, judged, scene } = move;
    byId("explain").hidden = true;
    byId("why-card").hidden = false;
    showWhy(byId("why"), {
      id,
      choice: judged?.played,
      against: scene.thrown && judged?.best !== judged?.played ? judged?.best : undefined,
      beside: analysisOf(move, review),
      board: { preview, scene, by: move.by },
      async onShow(evidence) {
        const posed = await readPosition(evidence.id).catch(toast);
        if (!posed || id !== move.id) return;
        const flipped = posed.scene.colours.near !== scene.colours.near;
        const shown = { ...posed.scene, prompt: undefined, flipped };
        preview.point(html("span", ""), () => ({ scene: shown, text: evidence.label }));
      },
    });
  }
  byId("explain").addEventListener("click", explain);

  /** @param {boolean} isSame The move is the one on show already. */
  function drawWhy(isSame) {
    const { seq, judged, open, mark } = move;
    const { ply, rollout } = analysisOf(move, review) ?? {};
    const about = JSON.stringify([seq, judged?.best, Boolean(mark), ply, Boolean(rollout)]);
    if (about === explained) return;
    explained = about;
    clearTimeout(dwell);
    if (isSame && !byId("why-card").hidden) return explain();
    clearWhy(byId("why"));
    // The card takes its place at once, so that the figures do not move under the pointer.
    byId("why-card").hidden = !mark;
    byId("explain").hidden = Boolean(mark) || !(judged?.is_choice || open);
    if (mark) dwell = setTimeout(explain, DWELL_MS);
  }

  /** @type {(line: FileLine, index: number) => HTMLElement} */
  function storedLine({ label, equity, error, gap, depth, played, steps }, index) {
    const cells = [
      html("span", "rank", move.scene.thrown ? `${index + 1}.` : ""),
      html("span", "label", html("span", "words", label), html("small", "", depth)),
      html("span", "figures", html("span", "", equity)),
      html("span", "gap", gap),
    ];
    if (error) cells[2].append(html("small", "error", `±${error}`));
    if (played) cells[1].append(html("small", "tag", pgettext("tag", "played")));
    const className = `line ${gap || (index && move.scene.thrown) ? "" : "best"} ${played ? "played" : ""}`;
    if (!steps) return html("div", className, ...cells);
    const row = html("button", className, ...cells);
    const scene = sceneAfter(move.scene, move.by, steps);
    preview.attach(row, () => ({ scene, text: gettext("Showing %(play)s", { play: label }) }));
    return row;
  }

  function drawNotes() {
    const { text, by, grade, finding, loss, luck, attempt, comment, stored } = move;
    const words = attempt ? choiceName(attempt) : text;
    byId("choice").replaceChildren(token(move), html("span", "words", words));
    byId("verdict").className = grade;
    byId("verdict").replaceChildren(
      attempt
        ? gettext("%(finding)s. The tutor stopped this first attempt; then: %(choice)s", {
            finding,
            choice: text,
          })
        : finding,
      html("b", "", `${loss} ${move.mark}`),
    );
    const notes = [gettext("game %(game)s", { game: move.game })];
    if (luck) notes.push(`${luck.name ? sentenceCase(luck.name) : gettext("Luck")} ${luck.equity}`);
    byId("whose").replaceChildren(html("bdi", "", review.names[by]), ` · ${notes.join(" · ")}`);
    byId("comment").textContent = comment;
    byId("comment").hidden = !comment;
    byId("stored").hidden = !stored;
    if (stored?.is_rollout) byId("stored", HTMLDetailsElement).open = true;
    byId("stored-source").replaceChildren(
      gettext("From the file: %(source)s", { source: stored?.source ?? "" }),
      html("span", "muted", stored?.lines.find(({ played }) => played)?.gap ?? ""),
    );
    byId("analyse", HTMLAnchorElement).href = analysisPath(move.id);
    byId("stored-lines").replaceChildren(...(stored?.lines.map(storedLine) ?? []));
  }

  function drawPanel() {
    const { id, scene, by, judged, open, attempt } = move;
    const { names, progress } = review;
    const tag = attempt ? pgettext("tag", "tried") : undefined;
    const subject = {
      id,
      scene,
      names,
      decider: by,
      isYou: isYou(by),
      played: judged?.played,
      tag,
      match: matchId,
    };
    const analysis = analysisOf(move, review);
    byId("analysis").hidden = !(analysis || open || (!judged && progress.share !== null));
    panel.resetDepth();
    if (!analysis) reference.hide();
    if (analysis || open) panel.show(subject, analysis);
    else panel.clear(gettext("The review has not reached this move yet."));
  }

  return {
    shown: panel.shown,
    explain: () => byId("explain").hidden || explain(),
    /** @type {(next: ReviewedMove, from: MatchReview) => void} */
    show(next, from) {
      const isSame = next.seq === move?.seq && next.by === move.by;
      const about = JSON.stringify([
        next,
        from.unmade,
        !next.judged && from.progress.share === null,
      ]);
      [move, review] = [next, from];
      // A search that the user asked for is not cut short by the second pass.
      if (about === drawn || (isSame && asking)) return;
      drawn = about;
      preview.end();
      if (!isSame) byId("decision").scrollTop = 0;
      drawNotes();
      drawPanel();
      drawWhy(isSame);
    },
  };
}
