// The body of the analysis panel: ranked plays or the three cube lines, with chances beneath.

import { afterSteps, other } from "../../board/position.js";
import { depthLabel } from "../../lib/depths.js";
import { html, setText, th } from "../../lib/dom.js";
import { gettext, ngettext, pgettext } from "../../lib/messages.js";
import { colourName, shortName } from "../../lib/names.js";

/** @import { Analysis, AnalysisLine, CandidateLine, PlayerChances, Scene, Side } from "../../lib/contract.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Subject } from "./types.js" */

/** The class that colours each mark. */
export const MARK_CLASSES = { "": "", "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

const MARK_TITLES = {
  "": "",
  "?!": gettext("inaccuracy"),
  "?": gettext("mistake"),
  "??": gettext("blunder"),
};

/** @type {[keyof PlayerChances, string][]} */
const OUTCOMES = [
  ["win", gettext("Winning chances")],
  ["gammon", gettext("Gammon")],
  ["backgammon", gettext("Backgammon")],
];

/** @type {(line: AnalysisLine, rank: string, notes: HTMLElement[]) => HTMLElement[]} */
function cells({ label, equity, gap, mark, mwc, error }, rank, notes) {
  const marked = html("span", "mark", mark);
  marked.title = MARK_TITLES[mark];
  const figures = html("span", "figures", html("span", "equity", equity));
  if (error) {
    const doubt = html("small", "error", `±${error}`);
    doubt.title = gettext("Standard error");
    figures.append(doubt);
  }
  figures.append(html("small", "mwc", mwc ?? ""));
  return [
    html("span", "rank", rank),
    html("span", "label", html("span", "words", label), ...notes),
    figures,
    html("span", "gap", gap),
    marked,
  ];
}

/** The columns' names, laid out as a line is. @type {(isRanked: boolean, ...notes: HTMLElement[]) => HTMLElement} */
function headings(isRanked, ...notes) {
  const row = html(
    "div",
    "headings",
    html("span", "rank", isRanked ? " " : ""),
    html(
      "span",
      "label",
      html("small", "", isRanked ? pgettext("noun", "Play") : gettext("Choice")),
      ...notes,
    ),
    html("span", "figures", html("small", "", gettext("Equity"))),
    html("span", "gap", html("small", "", gettext("Gap"))),
    html("span", "mark"),
  );
  row.ariaHidden = "true";
  return row;
}

/** @type {(line: AnalysisLine, isPlayed: boolean) => string} */
const classOf = ({ gap, mark }, isPlayed) =>
  `line ${gap ? MARK_CLASSES[mark] : "best"} ${isPlayed ? "played" : ""}`;

/** @type {(isPlayed: boolean, subject: Subject) => HTMLElement[]} */
const tags = (isPlayed, { tag = pgettext("tag", "played") }) =>
  isPlayed ? [html("small", "tag", tag)] : [];

/** The board once a play is made, with its arrows. @type {(scene: Scene, by: Side, steps: CandidateLine["steps"]) => Scene} */
export function sceneAfter({ table, colours, thrown, flipped, cubeless }, by, steps) {
  return {
    table: { ...table, checkers: afterSteps(table.checkers, by, steps) },
    colours,
    mover: by,
    thrown,
    flipped,
    cubeless,
    trail: { by, before: table.checkers, steps, arrows: true },
  };
}

/** The players' names, the decider's first. @type {(subject: Subject) => string[]} */
export const namesOf = ({ names, scene, decider = "near" }) =>
  [decider, other(decider)].map((side) =>
    names ? shortName(names[side]) : colourName(scene.colours[side]),
  );

/** @type {(answer: "take" | "pass" | "beaver", name: string, isYou: boolean) => string} */
function adviceText(answer, name, isYou) {
  switch (answer) {
    case "take":
      return isYou ? gettext("You should take") : gettext("%(name)s should take", { name });
    case "pass":
      return isYou ? gettext("You should pass") : gettext("%(name)s should pass", { name });
    case "beaver":
      return isYou ? gettext("You should beaver") : gettext("%(name)s should beaver", { name });
  }
}

/** @type {(rank: number) => string} */
const afterText = (rank) => gettext("After no. %(rank)s", { rank });

/**
 * @param {Preview | undefined} preview
 * @param {((candidate: CandidateLine) => void) | undefined} onPick
 */
export function createFigures(preview, onPick) {
  const verdict = html("p", "verdict");
  const lines = html("div", "lines");
  const chances = html("table", "chances");
  verdict.ariaLive = "polite";
  chances.hidden = true;
  const more = html("small", "more");

  /** Shows how many plays lie below the list's edge. */
  function countUnseen() {
    const { bottom } = lines.getBoundingClientRect();
    const unseen = [...lines.querySelectorAll(".line")].filter((row) => {
      const { top, height } = row.getBoundingClientRect();
      return top + 0.75 * height > bottom;
    });
    const text = ngettext("%(num)s more below", "%(num)s more below", unseen.length);
    setText(more, unseen.length ? text : "");
    lines.classList.toggle("has-more", unseen.length > 0);
  }
  lines.addEventListener("scroll", countUnseen, { passive: true });
  new ResizeObserver(countUnseen).observe(lines);

  /** @type {(pair: Record<Side, PlayerChances>, of: string, names: string[]) => void} */
  function drawChances({ near, far }, of, names) {
    const head = html("tr", "", html("td", "", of), ...names.map((name) => th("col", name)));
    const rows = OUTCOMES.map(([outcome, text]) =>
      html("tr", "", th("row", text), html("td", "", near[outcome]), html("td", "", far[outcome])),
    );
    chances.replaceChildren(html("thead", "", head), html("tbody", "", ...rows));
    chances.hidden = false;
  }

  /** @type {(analysis: Analysis & { kind: "plays" }, subject: Subject) => void} */
  function drawPlays({ candidates, ply, played }, subject) {
    // A deeper answer replaces the rows, perhaps the one that is being looked at.
    const pointed = lines.querySelector("[aria-pressed=true]")?.getAttribute("data-play");
    const focused = lines.contains(document.activeElement);
    const names = namesOf(subject);
    empty();
    drawChances(candidates[0].chances, afterText(1), names);
    lines.append(headings(true, more));
    for (const [index, candidate] of candidates.entries()) {
      const { label, rank, steps } = candidate;
      const isPlayed = index === played?.index;
      const notes = tags(isPlayed, subject);
      if (candidate.ply < ply) notes.push(html("small", "", " ", depthLabel(candidate.ply)));
      const row = html(
        "button",
        classOf(candidate, isPlayed),
        ...cells(candidate, `${rank}.`, notes),
      );
      const shown = () => {
        drawChances(candidate.chances, afterText(rank), names);
        const scene = sceneAfter(subject.scene, subject.decider ?? "near", steps);
        return { scene, text: gettext("Showing %(play)s", { play: label }) };
      };
      row.type = "button";
      row.dataset.play = label;
      if (preview) preview.attach(row, shown);
      else row.addEventListener("click", shown);
      row.addEventListener("click", () => onPick?.(candidate));
      lines.append(row);
      if (label !== pointed) continue;
      if (focused) row.focus();
      preview?.point(row, shown);
    }
    countUnseen();
  }

  function empty() {
    if (lines.querySelector("[aria-pressed=true]")) preview?.end();
    lines.replaceChildren();
    lines.classList.remove("has-more");
  }

  return {
    elements: [verdict, lines, chances],
    /** @type {(analysis: Analysis, subject: Subject) => void} */
    draw(analysis, subject) {
      verdict.replaceChildren();
      if (analysis.kind === "plays") return drawPlays(analysis, subject);

      const names = namesOf(subject);
      const { played } = analysis;
      const { isYou = false } = subject;
      empty();
      if (analysis.kind === "cube") lines.append(headings(false));
      for (const [index, line] of (analysis.kind === "cube"
        ? analysis.lines
        : [analysis.line]
      ).entries()) {
        const isPlayed = index === played?.index;
        const notes = tags(isPlayed, subject);
        if (analysis.kind === "cube" && index === analysis.wrong_answer && line.gap && !isPlayed) {
          notes.push(html("small", "", " ", gettext("taker’s error")));
        }
        lines.append(html("div", classOf(line, isPlayed), ...cells(line, "", notes)));
      }
      drawChances(analysis.chances, "", names);
      if (analysis.kind === "position") return verdict.append(gettext("No decision to make here"));
      const { answer } = analysis;
      verdict.append(
        html("strong", "", answer ? adviceText(answer, names[0], isYou) : analysis.verdict),
      );
      if (answer) verdict.append(html("small", "muted", analysis.verdict));
      // A line's gap may be the other side's, so the cost of this choice is given separately.
      if (played) {
        const cost = played.gap ? `${played.gap} ${played.mark}` : pgettext("correct", "right");
        verdict.append(
          html("small", `whose cost ${MARK_CLASSES[played.mark]}`, `${played.label}: ${cost}`),
        );
      }
      if (analysis.doubler === "far") {
        const [taker, doubler] = names;
        const note = isYou
          ? gettext("The equities are the doubler’s (%(doubler)s): lower is better for you.", {
              doubler,
            })
          : gettext(
              "The equities are the doubler’s (%(doubler)s): lower is better for %(taker)s.",
              { doubler, taker },
            );
        verdict.append(html("small", "muted whose", note));
      }
    },
    /** Empties the panel, and shows a message instead. @param {string} message */
    say(message) {
      chances.hidden = true;
      empty();
      setText(verdict, message);
    },
  };
}
