// The analysis panel that every page shares: one decision's figures, deeper or rolled out at will.

import { afterSteps } from "../../board/position.js";
import { DEEP, depthLabel } from "../../lib/depths.js";
import { html, setText } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/messages.js";
import { askServer } from "./api.js";
import { createFigures } from "./figures.js";
import { notationOf } from "./position.js";
import { createRolloutRow, isUnderWay } from "./rollout.js";
import { askToRollOut } from "./rollout-dialogs.js";

/** @import { Analysis, CandidateLine, RolloutView, Step } from "../../lib/contract.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Ask, Depth, Subject } from "./types.js" */

const USUAL_PLY = 2;
/** No rollout is looked for at a judged move that is only being stepped past. */
const DWELL_MS = 150;

/** @type {[Depth, string, string][]} */
const DEPTHS = [
  [2, depthLabel(2), gettext("A quick search")],
  [3, "3", gettext("Deeper: 3-ply")],
  [4, "4", gettext("Deeper still: 4-ply")],
  [DEEP, pgettext("level", "Deep"), gettext("Deepest: short rollouts of the best choices")],
  ["rollout", gettext("Roll out"), gettext("Play the decision out many times")],
];

/** @type {(type: string, text: string, title: string) => [HTMLLabelElement, HTMLInputElement]} */
function option(type, text, title) {
  const input = Object.assign(html("input", ""), { type, name: type });
  return [Object.assign(html("label", "", input, text), { title }), input];
}

/** The header for a host that has none of its own. @param {HTMLElement} host */
function plainHeader(host) {
  const [label, input] = option("checkbox", gettext("MWC"), gettext("Match-winning chance"));
  input.ariaLabel = label.title;
  input.addEventListener("change", () => host.classList.toggle("with-mwc", input.checked));
  return html(
    "header",
    "",
    html("h2", "", gettext("Analysis")),
    html("div", "choices match-chance", label),
  );
}

/** The analysis with this play marked, if it is there. @type {(analysis: Analysis, subject: Subject, steps: Step[] | null) => Analysis} */
function marked(analysis, { scene, decider = "near" }, steps) {
  if (analysis.kind !== "plays") return analysis;
  /** @param {Step[]} play */
  const outcome = (play) => JSON.stringify(afterSteps(scene.table.checkers, decider, play));
  const reached = steps && outcome(steps);
  const index = analysis.candidates.findIndex((each) => outcome(each.steps) === reached);
  return { ...analysis, played: index < 0 ? undefined : { ...analysis.candidates[index], index } };
}

/**
 * Fills `host`, beneath its `<header>` if it has one.
 * @param {HTMLElement} host
 * @param {object} [options]
 * @param {Preview} [options.preview] Shows the candidate that is pointed at.
 * @param {Ask} [options.ask] Left out, the server is asked and nothing is kept.
 * @param {(candidate: CandidateLine) => void} [options.onPick] A play's row was clicked.
 * @param {(analysis: Analysis, subject: Subject) => void} [options.onAnalysis] Called for each one drawn.
 * @param {() => void} [options.onRollout] A rollout has been begun, changed or finished.
 */
export function createPanel(
  host,
  { preview, ask = askServer, onPick, onAnalysis, onRollout } = {},
) {
  const figures = createFigures(preview, onPick);
  const header = host.querySelector("header") ?? host.appendChild(plainHeader(host));
  const choices = html("div", "choices");
  const radios = new Map(
    DEPTHS.map(([depth, text, title]) => {
      const [label, input] = option("radio", text, title);
      input.addEventListener("change", () => (depth === "rollout" ? rollOut() : analyse(depth)));
      choices.append(label);
      return [depth, input];
    }),
  );
  const status = html("div", "working");
  const row = createRolloutRow({
    onNews: drawRollout,
    onChange: () => onRollout?.(),
    onAnother: startRollout,
    onError: showStatus,
  });
  choices.role = "radiogroup";
  choices.ariaLabel = gettext("Search depth");
  // The form keeps these radio buttons apart from another panel's.
  header.firstElementChild?.after(html("form", "depth", choices));
  host.classList.add("panel", "analysis");
  host.append(status, row.element, ...figures.elements);

  /** @type {Subject | null} */
  let subject = null;
  /** @type {Analysis | null} */
  let drawn = null;
  /** @type {AbortController | null} */
  let running = null;
  /** The depth of search last chosen. */
  let ply = USUAL_PLY;
  /** Once set, this is the played choice, whatever an answer says. @type {Step[] | null | undefined} */
  let laid;
  /** The latest search of this decision, from which plays are chosen. @type {Analysis | null} */
  let searched = null;
  /** The position's rollout is shown if it has one, until the user asks for a search. */
  let wantsRollout = true;
  /** The figures on show came from the row, and must go if their rollout does. */
  let isRowDrawn = false;
  let dwell = 0;

  /** @param {string} text */
  function showStatus(text) {
    setText(status, text);
    status.hidden = !text;
  }

  /** @param {Depth | undefined} depth */
  function checkDepth(depth) {
    for (const [each, radio] of radios) radio.checked = each === depth;
  }

  /** Ends any search, and says what the figures on show are. */
  function finish() {
    running?.abort();
    running = null;
    host.ariaBusy = "false";
    checkDepth(drawn?.rollout ? "rollout" : (drawn?.ply ?? ply));
    showStatus("");
  }

  /** @type {(analysis: Analysis, about: Subject) => void} */
  function draw(analysis, about) {
    drawn = laid === undefined ? analysis : marked(analysis, about, laid);
    host.classList.remove("stale");
    figures.draw(drawn, about);
    onAnalysis?.(drawn, about);
  }

  /** @type {(rollout: RolloutView | null, isAsked?: boolean) => void} */
  function drawRollout(rollout, isAsked = false) {
    if (!subject || !wantsRollout) return;
    const isShown = isAsked || isRowDrawn || rollout?.is_verdict || isUnderWay(rollout);
    if (rollout?.analysis && isShown) {
      isRowDrawn = true;
      draw(rollout.analysis, subject);
      checkDepth("rollout");
    } else if (isRowDrawn && !rollout) {
      isRowDrawn = false;
      if (searched) draw(searched, subject);
      if (searched) finish();
      else analyse(ply);
    }
  }

  function rollOut() {
    wantsRollout = true;
    drawRollout(row.current(), true);
    if (!row.current()) startRollout();
    checkDepth(drawn?.rollout ? "rollout" : (drawn?.ply ?? ply));
  }

  async function startRollout() {
    const about = subject;
    if (!about) return;
    let search = searched;
    // The plays are listed as a search ranks them, and a review has none beside its rollout.
    if (about.scene.thrown && !search) {
      const keep = (/** @type {Analysis} */ analysis) => {
        search = analysis;
      };
      await ask(about, USUAL_PLY, keep, new AbortController().signal).catch(() => {});
    }
    const made = await askToRollOut(about, search?.kind === "plays" ? search : null, row.current());
    if (!made || subject?.id !== about.id) return;
    wantsRollout = true;
    row.follow(about, made);
    onRollout?.();
  }

  /**
   * @param {number} depth
   * @param {Promise<unknown>} [lookup] A rollout that this finds is shown in place of the search.
   */
  async function analyse(depth, lookup) {
    if (!subject) return finish();
    const about = subject;
    running?.abort();
    running = new AbortController();
    const { signal } = running;
    [ply, wantsRollout, isRowDrawn] = [depth, Boolean(lookup), false];
    host.ariaBusy = "true";
    checkDepth(depth);
    showStatus("");

    /** @param {Analysis} analysis */
    async function answer(analysis) {
      await lookup;
      if (signal.aborted) return;
      searched = analysis;
      if (isRowDrawn) finish();
      else draw(analysis, about);
    }
    try {
      await ask(about, depth, answer, signal);
      await lookup;
      if (!signal.aborted) finish();
    } catch (error) {
      if (signal.aborted) return;
      const { message } = /** @type {Error} */ (error);
      if (drawn) {
        finish();
        showStatus(message);
      } else {
        say(message);
      }
    }
  }

  /** @param {string} message */
  function say(message) {
    drawn = null;
    finish();
    host.classList.remove("stale");
    figures.say(message);
  }

  finish();

  return {
    /** Shows a decision. Without its analysis, asks for one. @type {(next: Subject, analysis?: Analysis) => void} */
    show(next, analysis) {
      subject = next;
      laid = undefined;
      drawn = null;
      searched = analysis && !analysis.rollout ? analysis : null;
      [wantsRollout, isRowDrawn] = [true, false];
      clearTimeout(dwell);
      host.classList.toggle("in-match", next.scene.table.away.near !== "∞");
      if (analysis) {
        draw(analysis, next);
        finish();
        row.turnTo(next);
        if (analysis.rollout || row.current()) row.find(next);
        else dwell = setTimeout(() => row.find(next), DWELL_MS);
      } else {
        // The last figures stay, dimmed, so that the page does not jump at each edit.
        if (host.querySelector(".line")) host.classList.add("stale");
        else if (!host.querySelector(".verdict")?.textContent) figures.say(gettext("Thinking…"));
        analyse(ply, row.find(next));
      }
    },
    /** Marks another play as the played one. The work goes on, unless it passed that play over. @param {Step[] | null} steps */
    mark(steps) {
      if (!subject) return;
      laid = steps;
      subject = { ...subject, played: steps ? notationOf(steps) : undefined };
      if (drawn) draw(drawn, subject);
      const found = drawn?.kind === "plays" && drawn.played && drawn.candidates[drawn.played.index];
      if (searched) searched = marked(searched, subject, steps);
      if (steps && !(found && found.ply === drawn?.ply))
        analyse(ply, wantsRollout ? row.find(subject) : undefined);
      else if (!isRowDrawn) row.find(subject);
    },
    /** Stops any work and empties the panel, and may show a message instead. */
    clear(message = "") {
      subject = null;
      clearTimeout(dwell);
      row.turnTo(null);
      say(message);
    },
    /** The figures on show, and the decision that they are about. */
    shown: () => drawn && subject && { analysis: drawn, subject },
    /** Goes back to the usual depth for the next decision. */
    resetDepth() {
      ply = USUAL_PLY;
    },
  };
}
