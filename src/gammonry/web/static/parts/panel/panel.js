// The analysis panel that every page shares: one decision's figures, deeper or rolled out at will.

import { afterSteps } from "../../board/position.js";
import { html, plainButton, setText } from "../../lib/dom.js";
import { gettext, locale, ngettext } from "../../lib/messages.js";
import { askServer } from "./api.js";
import { createFigures } from "./figures.js";
import { notationOf } from "./position.js";

/** @import { Analysis, CandidateLine, RolloutProgress, Step } from "../../lib/contract.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Ask, Depth, Subject } from "./types.js" */

const USUAL_PLY = 2;

/** @param {number} ply */
const plyText = (ply) => gettext("%(ply)s-ply", { ply });

/** @type {[Depth, string, string][]} */
const DEPTHS = [
  [2, plyText(2), gettext("A quick search")],
  [3, "3", gettext("Deeper: 3-ply")],
  [4, "4", gettext("Deepest: 4-ply")],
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

/** @typedef {"plain" | "short" | "clear" | "close" | "stopped"} Ending How a rollout ended. */

/** @type {(rollout: RolloutProgress, ending: Ending) => string} */
function trialsText({ trials }, ending) {
  const fields = { num: trials.toLocaleString(locale) };
  switch (ending) {
    case "plain":
      return ngettext("%(num)s trial", "%(num)s trials", trials, fields);
    case "short":
      return ngettext(
        "%(num)s trial: too few to keep",
        "%(num)s trials: too few to keep",
        trials,
        fields,
      );
    case "clear":
      return ngettext(
        "%(num)s trial: the decision is clear",
        "%(num)s trials: the decision is clear",
        trials,
        fields,
      );
    case "close":
      return ngettext(
        "%(num)s trial: too close to be sure",
        "%(num)s trials: too close to be sure",
        trials,
        fields,
      );
    case "stopped":
      return ngettext("%(num)s trial, stopped", "%(num)s trials, stopped", trials, fields);
  }
}

function plyChooser() {
  const select = html("select", "play-at", ...[0, 1, 2].map((n) => new Option(plyText(n), `${n}`)));
  select.ariaLabel = gettext("Depth of play in the rollout");
  select.title = gettext(
    "How well each trial is played. 1-ply takes 3 times as long, and 2-ply 50 times",
  );
  return select;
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
 */
export function createPanel(host, { preview, ask = askServer, onPick, onAnalysis } = {}) {
  const figures = createFigures(preview, onPick);
  const header = host.querySelector("header") ?? host.appendChild(plainHeader(host));
  const choices = html("div", "choices");
  const radios = new Map(
    DEPTHS.map(([depth, text, title]) => {
      const [label, input] = option("radio", text, title);
      input.addEventListener("change", () => analyse(depth));
      choices.append(label);
      return [depth, input];
    }),
  );
  const note = html("span", "");
  const bar = Object.assign(html("progress", ""), { ariaLabel: gettext("Trials made") });
  const stop = plainButton("stop", gettext("Stop"), () => finish("stopped"));
  const playAt = plyChooser();
  const status = html("div", "working", note, bar, playAt, stop);
  choices.role = "radiogroup";
  choices.ariaLabel = gettext("Search depth");
  // The form keeps these radio buttons apart from another panel's.
  header.firstElementChild?.after(html("form", "depth", choices));
  host.classList.add("panel", "analysis");
  host.append(status, ...figures.elements);

  /** @type {Subject | null} */
  let subject = null;
  /** @type {Analysis | null} */
  let drawn = null;
  /** @type {AbortController | null} */
  let running = null;
  /** The depth last chosen. A rollout is asked for afresh each time. */
  let ply = USUAL_PLY;
  /** Once set, this is the played choice, whatever an answer says. @type {Step[] | null | undefined} */
  let laid;

  /** @type {(text: string, rolling?: boolean) => void} */
  function showStatus(text, rolling = false) {
    setText(note, text);
    status.hidden = !text;
    if (!rolling && document.activeElement === stop) radios.get("rollout")?.focus();
    bar.hidden = stop.hidden = !rolling;
    playAt.hidden = !(rolling || drawn?.rollout);
  }

  /** @param {Depth | undefined} depth */
  function checkDepth(depth) {
    for (const [each, radio] of radios) radio.checked = each === depth;
  }

  /** Ends any work, and says what the figures on show are. @param {Ending} ending */
  function finish(ending = "plain") {
    running?.abort();
    running = null;
    host.ariaBusy = "false";
    if (!drawn?.rollout) {
      checkDepth(drawn?.ply ?? ply);
      return showStatus("");
    }
    const isShort = drawn.kept === false;
    const isDone = drawn.rollout.clear && !isShort;
    // A rollout that has settled nothing can be asked for again.
    checkDepth(isDone ? "rollout" : undefined);
    playAt.value = String(drawn.ply);
    showStatus(trialsText(drawn.rollout, isShort ? "short" : isDone ? "clear" : ending));
  }

  /** @type {(analysis: Analysis, about: Subject) => void} */
  function draw(analysis, about) {
    drawn = laid === undefined ? analysis : marked(analysis, about, laid);
    host.classList.remove("stale");
    figures.draw(drawn, about);
    onAnalysis?.(drawn, about);
  }

  /** @param {Depth} depth */
  async function analyse(depth) {
    if (!subject) return finish();
    const about = subject;
    running?.abort();
    running = new AbortController();
    const { signal } = running;
    if (depth !== "rollout") ply = depth;
    host.ariaBusy = "true";
    checkDepth(depth);
    bar.removeAttribute("value");
    showStatus(depth === "rollout" ? gettext("Rolling out…") : "", depth === "rollout");

    /** @param {Analysis} analysis */
    function answer(analysis) {
      if (signal.aborted) return;
      draw(analysis, about);
      if (!analysis.rollout) return;
      showStatus(trialsText(analysis.rollout, "plain"), true);
      if (analysis.goal) bar.value = analysis.rollout.trials / analysis.goal;
    }
    try {
      await ask({ ...about, rolloutPly: Number(playAt.value) }, depth, answer, signal);
      if (!signal.aborted) finish(drawn?.kind === "position" ? "plain" : "close");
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

  playAt.addEventListener("change", () => analyse("rollout"));
  finish();

  return {
    /** Shows a decision. Without its analysis, asks for one. @type {(next: Subject, analysis?: Analysis) => void} */
    show(next, analysis) {
      subject = next;
      laid = undefined;
      drawn = null;
      host.classList.toggle("in-match", next.scene.table.away.near !== "∞");
      if (analysis) {
        draw(analysis, next);
        finish();
      } else {
        // The last figures stay, dimmed, so that the page does not jump at each edit.
        if (host.querySelector(".line")) host.classList.add("stale");
        else if (!host.querySelector(".verdict")?.textContent) figures.say(gettext("Thinking…"));
        analyse(ply);
      }
    },
    /** Marks another play as the played one. The work goes on, unless it passed that play over. @param {Step[] | null} steps */
    mark(steps) {
      if (!subject) return;
      laid = steps;
      subject = { ...subject, played: steps ? notationOf(steps) : undefined };
      if (drawn) draw(drawn, subject);
      const found = drawn?.kind === "plays" && drawn.played && drawn.candidates[drawn.played.index];
      if (steps && !(found && found.ply === drawn?.ply)) analyse(ply);
    },
    /** Stops any work and empties the panel, and may show a message instead. */
    clear(message = "") {
      subject = null;
      say(message);
    },
    /** Goes back to the usual depth for the next decision. */
    resetDepth() {
      ply = USUAL_PLY;
    },
  };
}
