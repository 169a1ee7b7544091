// The body of the analysis panel: ranked plays or the three cube lines, with chances beneath.

import { afterSteps, other } from "../../board/position.js";
import { html, setText } from "../../lib/dom.js";
import { capitalised, shortName } from "../../pages/matches/text/events.js";

/** @import { Scene } from "../../board/types.js" */
/** @import { Candidate, Chances, Pair, Side } from "../../lib/protocol.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Analysis, Figures, Subject } from "./types.js" */

export const MARKS = { "": "", "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

/** @type {[keyof Chances, string][]} */
const OUTCOMES = [
  ["win", "Winning chances"],
  ["gammon", "Gammon"],
  ["backgammon", "Backgammon"],
];

/** @type {(line: Figures, rank: string, notes: HTMLElement[]) => HTMLElement[]} */
function cells({ label, equity, gap, mark, mwc, error }, rank, notes) {
  const marked = html("span", "mark", mark);
  marked.title = MARKS[mark];
  const figures = html("span", "figures", html("span", "equity", equity));
  if (error) {
    const doubt = html("small", "error", `±${error}`);
    doubt.title = "Standard error";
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

/** The columns' names, laid out as a line is. @type {(first: string, ...notes: HTMLElement[]) => HTMLElement} */
function headings(first, ...notes) {
  const row = html(
    "div",
    "headings",
    html("span", "rank", first === "Play" ? " " : ""),
    html("span", "label", html("small", "", first), ...notes),
    html("span", "figures", html("small", "", "Equity")),
    html("span", "gap", html("small", "", "Gap")),
    html("span", "mark"),
  );
  row.ariaHidden = "true";
  return row;
}

/** @type {(line: Figures, isPlayed: boolean) => string} */
const classOf = ({ gap, mark }, isPlayed) =>
  `line ${gap ? MARKS[mark] : "best"} ${isPlayed ? "played" : ""}`;

/** @type {(isPlayed: boolean, subject: Subject) => HTMLElement[]} */
const tags = (isPlayed, { tag = "played" }) => (isPlayed ? [html("small", "tag", tag)] : []);

/** The board once a play is made, with its arrows. @type {(scene: Scene, by: Side, steps: Candidate["steps"]) => Scene} */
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

/** The decider first. @type {(subject: Subject) => string[]} */
const namesOf = ({ names, scene, decider = "near" }) =>
  [decider, other(decider)].map((side) =>
    names ? shortName(names[side]) : capitalised(scene.colours[side]),
  );

/** @type {(scope: string, text: string) => HTMLElement} */
const heading = (scope, text) => Object.assign(html("th", "", text), { scope });

/**
 * @param {Preview | undefined} preview
 * @param {((candidate: Candidate) => void) | undefined} onPick
 */
export function createFigures(preview, onPick) {
  const verdict = html("p", "verdict");
  const lines = html("div", "lines");
  const chances = html("table", "chances");
  verdict.ariaLive = "polite";
  chances.hidden = true;
  const more = html("small", "more");

  /** Says how many plays lie below the list's edge. */
  function countUnseen() {
    const { bottom } = lines.getBoundingClientRect();
    const unseen = [...lines.querySelectorAll(".line")].filter((row) => {
      const { top, height } = row.getBoundingClientRect();
      return top + 0.75 * height > bottom;
    });
    setText(more, unseen.length ? `${unseen.length} more below` : "");
    lines.classList.toggle("has-more", unseen.length > 0);
  }
  lines.addEventListener("scroll", countUnseen, { passive: true });
  new ResizeObserver(countUnseen).observe(lines);

  /** @type {(pair: Pair<Chances>, of: string, names: string[]) => void} */
  function drawChances({ near, far }, of, names) {
    const head = html("tr", "", html("td", "", of), ...names.map((name) => heading("col", name)));
    const rows = OUTCOMES.map(([outcome, text]) =>
      html(
        "tr",
        "",
        heading("row", text),
        html("td", "", near[outcome]),
        html("td", "", far[outcome]),
      ),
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
    drawChances(candidates[0].chances, "After no. 1", names);
    lines.append(headings("Play", more));
    for (const [index, candidate] of candidates.entries()) {
      const { label, rank, steps } = candidate;
      const isPlayed = index === played?.index;
      const notes = tags(isPlayed, subject);
      if (candidate.ply < ply) notes.push(html("small", "", ` ${candidate.ply}-ply`));
      const row = html(
        "button",
        classOf(candidate, isPlayed),
        ...cells(candidate, `${rank}.`, notes),
      );
      const shown = () => {
        drawChances(candidate.chances, `After no. ${rank}`, names);
        const scene = sceneAfter(subject.scene, subject.decider ?? "near", steps);
        return { scene, text: `Showing ${label}` };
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
      empty();
      if (analysis.kind === "cube") lines.append(headings("Choice"));
      for (const [index, line] of (analysis.kind === "cube"
        ? analysis.lines
        : [analysis.line]
      ).entries()) {
        const isPlayed = index === played?.index;
        const notes = tags(isPlayed, subject);
        if (index === analysis.wrong_answer && line.gap && !isPlayed) {
          notes.push(html("small", "", " taker’s error"));
        }
        lines.append(html("div", classOf(line, isPlayed), ...cells(line, "", notes)));
      }
      drawChances(analysis.chances, "", names);
      if (analysis.kind === "position") return verdict.append("No decision to make here");
      const { answer } = analysis;
      verdict.append(
        html("strong", "", answer ? `${names[0]} should ${answer}` : analysis.verdict),
      );
      if (answer) verdict.append(html("small", "muted", analysis.verdict));
      // A line's gap may be the other side's, so the cost of this choice is given apart.
      if (played) {
        const cost = played.gap ? `${played.gap} ${played.mark}` : "right";
        verdict.append(
          html("small", `whose cost ${MARKS[played.mark]}`, `${played.label}: ${cost}`),
        );
      }
      if (analysis.doubler === "far") {
        const taker = names[0] === "You" ? "you" : names[0];
        const note = `The equities are the doubler’s (${names[1]}): lower is better for ${taker}.`;
        verdict.append(html("small", "muted whose", note));
      }
    },
    /** Empties the panel, but for a message. @param {string} message */
    say(message) {
      chances.hidden = true;
      empty();
      setText(verdict, message);
    },
  };
}
