// The analysis panel: ranked plays or the three cube lines, with each side's chances beneath.

import { afterSteps, SIDES } from "../board/position.js";
import { byId, html, setText } from "./dom.js";
import { shortName } from "./words.js";

/** @import { Scene } from "../board/types.js" */
/** @import { Candidate, Chances, Hint, Line, Pair } from "../protocol.js" */
/** @import { Preview } from "./preview.js" */

const MARKS = { "": "", "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

/** @type {(line: Line, rank: string, ...notes: HTMLElement[]) => HTMLElement[]} */
function cells({ label, equity, gap, mark, mwc }, rank, ...notes) {
  const marked = html("span", "mark", mark);
  marked.title = MARKS[mark];
  return [
    html("span", "rank", rank),
    html("span", "label", html("span", "words", label), ...notes),
    html("span", "figures", html("span", "equity", equity), html("small", "mwc", mwc ?? "")),
    html("span", "gap", gap),
    marked,
  ];
}

/** @param {Line} line */
const classOf = ({ gap, mark }) => `line ${gap ? MARKS[mark] : "best"}`;

/** @type {(chances: Pair<Chances>, of: string) => void} */
function drawChances(chances, of) {
  setText(byId("chances-of"), of);
  for (const side of SIDES) {
    for (const [outcome, chance] of Object.entries(chances[side])) {
      setText(byId(`${side}-${outcome}`), chance);
    }
  }
}

/** @type {(scene: Scene, candidate: Candidate) => Scene} */
function sceneOf({ table, colours, thrown }, { steps }) {
  return {
    table: { ...table, checkers: afterSteps(table.checkers, "near", steps) },
    colours,
    mover: "near",
    thrown,
    trail: { by: "near", before: table.checkers, steps, arrows: true },
  };
}

/** @param {Preview} preview */
export function createAnalysis(preview) {
  const lines = byId("lines");
  const verdict = byId("verdict");
  const chances = byId("chances");

  /** @type {(candidates: Candidate[], ply: number, scene: Scene) => void} */
  function drawPlays(candidates, ply, scene) {
    // A deeper answer replaces the rows, perhaps the one that is being looked at.
    const pointed = lines.querySelector("[aria-pressed=true]")?.getAttribute("data-play");
    const focused = lines.contains(document.activeElement);
    if (pointed) preview.end();
    lines.replaceChildren();
    drawChances(candidates[0].chances, "After no. 1");
    for (const candidate of candidates) {
      const { label, rank } = candidate;
      const notes = candidate.ply < ply ? [html("small", "", ` ${candidate.ply}-ply`)] : [];
      const row = html("button", classOf(candidate), ...cells(candidate, `${rank}.`, ...notes));
      const subject = () => {
        drawChances(candidate.chances, `After no. ${rank}`);
        return { scene: sceneOf(scene, candidate), text: `Showing ${label}` };
      };
      row.dataset.play = label;
      preview.attach(row, subject);
      lines.append(row);
      if (label !== pointed) continue;
      if (focused) row.focus();
      preview.point(row, subject);
    }
  }

  return {
    /** @type {(hint: Hint, scene: Scene, names: Pair<string>) => void} */
    draw(hint, scene, names) {
      chances.hidden = false;
      for (const side of SIDES) setText(byId(`${side}-heading`), shortName(names[side]));
      verdict.replaceChildren();
      if (hint.kind === "plays") return drawPlays(hint.candidates, hint.ply, scene);

      const shown = hint.kind === "cube" ? hint.lines : [hint.line];
      lines.replaceChildren(...shown.map((line) => html("div", classOf(line), ...cells(line, ""))));
      drawChances(hint.chances, "");
      if (hint.kind === "position") return verdict.append("No decision to make here");
      verdict.append(html("strong", "", hint.answer ? `You should ${hint.answer}` : hint.verdict));
      if (hint.answer) verdict.append(html("small", "muted", hint.verdict));
      if (hint.doubler === "far") {
        const note = `The equities are the doubler’s (${shortName(names.far)}): lower is better for you.`;
        verdict.append(html("small", "muted whose", note));
      }
    },
    /** Empties the panel, but for a message. @param {string} message */
    say(message) {
      chances.hidden = true;
      lines.replaceChildren();
      verdict.replaceChildren(message);
    },
  };
}
