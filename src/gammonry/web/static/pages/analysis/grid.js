// The right cube action at each match score.

import { html, th } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/messages.js";
import { colourName } from "../../lib/names.js";
import { stream } from "../../lib/request.js";
import { otherColour } from "../../parts/editor/draft.js";

/** @import { Draft, ScoreCell, ScoreRow } from "../../lib/contract.js" */

const ACTIONS = {
  "no double": { className: "ND", code: pgettext("no double", "ND"), name: gettext("No double") },
  "double, take": {
    className: "DT",
    code: pgettext("double, take", "DT"),
    name: gettext("Double, take"),
  },
  "double, pass": {
    className: "DP",
    code: pgettext("double, pass", "DP"),
    name: gettext("Double, pass"),
  },
  "too good": { className: "TG", code: pgettext("too good", "TG"), name: gettext("Too good") },
};

/** The rows and columns that every grid has: `FARTHEST` in analysis/grid.py. */
const USUAL_REACH = 9;

/** @param {Draft} draft */
const awayOf = ({ length, points, turn }) =>
  [turn, otherColour(turn)].map((colour) => (length ? length - points[colour] : 0));

/** @param {number} away */
const awayText = (away) => gettext("%(away)s-away", { away });

/** @param {ScoreCell} cell */
function takersScore({ away, crawford }) {
  if (away[1] > 1) return awayText(away[1]);
  return crawford ? gettext("1-away, Crawford") : gettext("1-away, post-Crawford");
}

/** @param {ScoreCell} cell */
function columnHeading(cell) {
  const [, away] = cell.away;
  const oneAway = cell.crawford ? pgettext("Crawford", "C") : pgettext("post-Crawford", "PC");
  return Object.assign(th("col", away > 1 ? String(away) : oneAway), { title: takersScore(cell) });
}

function legend() {
  const keys = Object.values(ACTIONS).map(({ className, code, name }) =>
    html("span", "", html("b", className, code), name),
  );
  return html("p", "legend", ...keys);
}

/** @type {(host: HTMLElement, onPick: (cell: ScoreCell) => void) => { show(id: string, draft: Draft): void, stop(): void }} */
export function createGrid(host, onPick) {
  /** Identifies the position that the grid was drawn for. */
  let drawnFor = "";
  /** @type {AbortController | null} */
  let running = null;
  /** @type {Map<HTMLElement, ScoreCell>} */
  const buttons = new Map();
  /** @type {Draft} */
  let current;

  function markCurrent() {
    const [doubler, taker] = awayOf(current);
    let entry = buttons.keys().next().value;
    for (const [button, { away, crawford }] of buttons) {
      const isCurrent = away[0] === doubler && away[1] === taker && crawford === current.crawford;
      button.ariaPressed = String(isCurrent);
      button.tabIndex = -1;
      if (isCurrent) entry = button;
    }
    // The grid is one stop for the Tab key, and the arrows move within it.
    if (entry) entry.tabIndex = 0;
  }

  /** @type {(cell: ScoreCell, names: string[]) => HTMLElement} */
  function cellOf(cell, [doubler, taker]) {
    const { className = "none", code } = cell.action ? ACTIONS[cell.action] : {};
    const button = html("button", `${className} ${cell.close ? "close" : ""}`, code ?? "–");
    const verdict =
      cell.verdict ?? (cell.crawford ? gettext("Nobody may double") : gettext("The cube is dead"));
    const score = `${doubler} ${awayText(cell.away[0])}, ${taker} ${takersScore(cell)}`;
    const fields = { code: code ?? pgettext("cube action", "None"), score, verdict };
    button.ariaLabel = cell.close
      ? gettext("%(code)s. %(score)s: %(verdict)s, close", fields)
      : gettext("%(code)s. %(score)s: %(verdict)s", fields);
    button.title = [score, verdict, ...(cell.equities ?? [])].join("\n");
    button.addEventListener("click", () => onPick(cell));
    buttons.set(button, cell);
    return html("td", "", button);
  }

  /** @type {(id: string, signal: AbortSignal) => Promise<void>} */
  async function fill(id, signal) {
    const names = [current.turn, otherColour(current.turn)].map(colourName);
    const body = html("tbody", "");
    const caption = gettext(
      "Points needed by %(doubler)s, on roll (down), and by %(taker)s (across)",
      { doubler: names[0], taker: names[1] },
    );
    const table = html("table", "scores", html("caption", "note", caption), body);
    const note = gettext(
      "C is the Crawford game and PC those after it. Pale cells are within 0.020 of another action. All at 2-ply.",
    );

    /** @param {ScoreRow} row */
    function add({ cells }) {
      if (!body.rows.length) {
        const columns = cells.map(columnHeading);
        body.before(html("thead", "", html("tr", "", html("td", ""), ...columns)));
        buttons.clear();
        host.replaceChildren(table, legend(), html("p", "note", note));
        host.classList.remove("stale");
      }
      const name = th("row", String(cells[0].away[0]));
      body.append(html("tr", "", name, ...cells.map((cell) => cellOf(cell, names))));
      markCurrent();
    }
    host.classList.add("stale");
    host.ariaBusy = "true";
    try {
      await stream("/api/analysis/grid", { id }, add, signal);
    } catch (error) {
      if (signal.aborted) return;
      drawnFor = "";
      host.classList.remove("stale");
      host.replaceChildren(html("p", "fault", /** @type {Error} */ (error).message));
    }
    host.ariaBusy = "false";
  }

  host.addEventListener("keydown", (event) => {
    const all = [...buttons.keys()];
    const width = (host.querySelector("tr")?.cells.length ?? 1) - 1;
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!stride) return;
    event.preventDefault();
    all[all.indexOf(/** @type {HTMLElement} */ (event.target)) + stride]?.focus();
  });

  return {
    show(id, draft) {
      current = draft;
      const { checkers, turn, cube, owner } = draft;
      const beyond = awayOf(draft).map((away) => Math.max(away, USUAL_REACH));
      const key = JSON.stringify([checkers.white, checkers.black, turn, cube, owner, beyond]);
      if (key === drawnFor) return markCurrent();
      drawnFor = key;
      running?.abort();
      running = new AbortController();
      fill(id, running.signal);
    },
    stop() {
      if (host.ariaBusy !== "true") return;
      running?.abort();
      drawnFor = "";
      host.ariaBusy = "false";
    },
  };
}
