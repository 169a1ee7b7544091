// What is shown of one decision: the verdict, the candidates, the why and the file's own notes.

import { byId, html } from "../../lib/dom.js";
import { gettext, pgettext, sentenceCase } from "../../lib/messages.js";
import { choiceName } from "../../lib/names.js";
import { stream } from "../../lib/request.js";
import { readPosition } from "../../parts/panel/api.js";
import { sceneAfter } from "../../parts/panel/figures.js";
import { analysisPath } from "../../parts/panel/menu.js";
import { createPanel } from "../../parts/panel/panel.js";
import { toast } from "../../parts/site/popups.js";
import { clearWhy, showWhy } from "../../parts/why/why.js";
import { token } from "./list.js";

/** @import { Side } from "../../lib/protocol.js" */
/** @import { Preview } from "../../parts/panel/preview.js" */
/** @import { Analysis, Ask } from "../../parts/panel/types.js" */
/** @import { Moment, Sheet, StoredLine } from "./types.js" */

/** The engine is not asked why about a move that is only being stepped past. */
const DWELL_MS = 350;

/** @type {(moment: Moment, sheet: Sheet) => Analysis | undefined} */
const analysisOf = ({ judged, open }, { unmade }) =>
  (open ? unmade : judged?.analysis) ?? undefined;

/**
 * @param {string} path The API's path for the review.
 * @param {Preview} preview
 * @param {(side: Side) => boolean} isYou Whether the reader sits on this side.
 * @param {() => void} onKept A deeper result has been stored.
 */
export function createDecision(path, preview, isYou, onKept) {
  /** @type {Moment} */
  let moment;
  /** @type {Sheet} */
  let sheet;
  /** What is on show, so that news of other moves leaves it alone. */
  let drawn = "";
  let explained = "";
  let asking = 0;
  let dwell = 0;

  /** @type {Ask} */
  async function ask(subject, depth, answer, signal) {
    asking += 1;
    try {
      await stream(
        `${path}/decisions/${moment.seq}`,
        { depth, ply: subject.rolloutPly },
        answer,
        signal,
      );
    } finally {
      asking -= 1;
      onKept();
    }
  }
  const panel = createPanel(byId("analysis"), { preview, ask });

  function explain() {
    const { id, judged, scene } = moment;
    byId("explain").hidden = true;
    byId("why-card").hidden = false;
    showWhy(byId("why"), {
      id,
      choice: judged?.played,
      against: scene.thrown && judged?.best !== judged?.played ? judged?.best : undefined,
      beside: analysisOf(moment, sheet),
      async onShow(evidence) {
        const posed = await readPosition(evidence.id).catch(toast);
        if (!posed || id !== moment.id) return;
        const flipped = posed.scene.colours.near !== scene.colours.near;
        const shown = { ...posed.scene, prompt: undefined, flipped };
        preview.point(html("span", ""), () => ({ scene: shown, text: evidence.label }));
      },
    });
  }
  byId("explain").addEventListener("click", explain);

  /** @param {boolean} isSame The moment is the one on show already. */
  function drawWhy(isSame) {
    const { seq, judged, open, mark } = moment;
    const { ply, rollout } = analysisOf(moment, sheet) ?? {};
    const about = JSON.stringify([seq, judged?.best, Boolean(mark), ply, Boolean(rollout)]);
    if (about === explained) return;
    explained = about;
    clearTimeout(dwell);
    if (isSame && !byId("why-card").hidden) return explain();
    clearWhy(byId("why"));
    byId("why-card").hidden = true;
    byId("explain").hidden = !(judged?.is_choice || open);
    if (mark) dwell = setTimeout(explain, DWELL_MS);
  }

  /** @type {(line: StoredLine, index: number) => HTMLElement} */
  function storedLine({ label, equity, gap, depth, played, steps }, index) {
    const cells = [
      html("span", "rank", moment.scene.thrown ? `${index + 1}.` : ""),
      html("span", "label", html("span", "words", label), html("small", "", depth)),
      html("span", "figures", equity),
      html("span", "gap", gap),
    ];
    if (played) cells[1].append(html("small", "tag", pgettext("tag", "played")));
    const className = `line ${gap ? "" : "best"} ${played ? "played" : ""}`;
    if (!steps) return html("div", className, ...cells);
    const row = html("button", className, ...cells);
    const scene = sceneAfter(moment.scene, moment.by, steps);
    preview.attach(row, () => ({ scene, text: gettext("Showing %(play)s", { play: label }) }));
    return row;
  }

  function drawNotes() {
    const { text, by, grade, finding, loss, luck, attempt, comment, stored } = moment;
    const words = attempt ? choiceName(attempt) : text;
    byId("choice").replaceChildren(token(moment), html("span", "words", words));
    byId("verdict").className = grade;
    byId("verdict").replaceChildren(
      attempt
        ? gettext("%(finding)s. The tutor stopped this first attempt; then: %(choice)s", {
            finding,
            choice: text,
          })
        : finding,
      html("b", "", `${loss} ${moment.mark}`),
    );
    const notes = [gettext("game %(game)s", { game: moment.game })];
    if (luck) notes.push(`${luck.name ? sentenceCase(luck.name) : gettext("Luck")} ${luck.equity}`);
    byId("whose").replaceChildren(html("bdi", "", sheet.names[by]), ` · ${notes.join(" · ")}`);
    byId("comment").textContent = comment;
    byId("comment").hidden = !comment;
    byId("stored").hidden = !stored;
    byId("stored-source").replaceChildren(
      gettext("From the file: %(source)s", { source: stored?.source ?? "" }),
      html("span", "muted", stored?.lines.find(({ played }) => played)?.gap ?? ""),
    );
    byId("analyse", HTMLAnchorElement).href = analysisPath(moment.id);
    byId("stored-lines").replaceChildren(...(stored?.lines.map(storedLine) ?? []));
  }

  function drawPanel() {
    const { id, scene, by, judged, open, attempt } = moment;
    const { names, progress } = sheet;
    const tag = attempt ? pgettext("tag", "tried") : undefined;
    const subject = {
      id,
      scene,
      names,
      decider: by,
      isYou: isYou(by),
      played: judged?.played,
      tag,
    };
    const analysis = analysisOf(moment, sheet);
    byId("analysis").hidden = !(analysis || open || (!judged && progress.share !== null));
    panel.resetDepth();
    if (analysis || open) panel.show(subject, analysis);
    else panel.clear(gettext("The review has not reached this move yet."));
  }

  return {
    explain: () => byId("explain").hidden || explain(),
    /** @type {(next: Moment, from: Sheet) => void} */
    show(next, from) {
      const isSame = next.seq === moment?.seq && next.by === moment.by;
      const about = JSON.stringify([
        next,
        from.unmade,
        !next.judged && from.progress.share === null,
      ]);
      [moment, sheet] = [next, from];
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
