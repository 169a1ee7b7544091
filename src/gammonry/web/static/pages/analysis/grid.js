// The right cube action at each match score.

import { html } from "../../lib/dom.js";
import { stream } from "../../lib/request.js";
import { rival } from "../../parts/editor/draft.js";
import { capitalised } from "../matches/text/events.js";

/** @import { Cell, Draft } from "../../parts/editor/types.js" */

/** @type {Record<NonNullable<Cell["action"]>, string>} */
const CODES = { "no double": "ND", "double, take": "DT", "double, pass": "DP", "too good": "TG" };

/** The rows and columns that every grid has: `FARTHEST` in analysis/grid.py. */
const USUAL_REACH = 9;

/** @param {Draft} draft */
const awayOf = ({ length, points, turn }) =>
  [turn, rival(turn)].map((colour) => (length ? length - points[colour] : 0));

/** @type {(scope: string, text: string, title?: string) => HTMLElement} */
const heading = (scope, text, title = "") => Object.assign(html("th", "", text), { scope, title });

/** @param {Cell} cell */
const takersScore = ({ away, crawford }) =>
  `${away[1]}-away${away[1] > 1 ? "" : crawford ? ", Crawford" : ", post-Crawford"}`;

/** @param {Cell} cell */
const columnName = ({ away, crawford }) => (away[1] > 1 ? String(away[1]) : crawford ? "C" : "PC");

function legend() {
  const keys = Object.entries(CODES).map(([action, code]) =>
    html("span", "", html("b", code, code), capitalised(action)),
  );
  return html("p", "legend", ...keys);
}

/** @type {(host: HTMLElement, onPick: (cell: Cell) => void) => { show(id: string, draft: Draft): void, stop(): void }} */
export function createGrid(host, onPick) {
  /** What the grid on show depends on. */
  let drawnFor = "";
  /** @type {AbortController | null} */
  let running = null;
  /** @type {Map<HTMLElement, Cell>} */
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
    // One stop for the Tab key; the arrows do the rest.
    if (entry) entry.tabIndex = 0;
  }

  /** @type {(cell: Cell, names: string[]) => HTMLElement} */
  function cellOf(cell, [doubler, taker]) {
    const code = cell.action && CODES[cell.action];
    const button = html("button", `${code ?? "none"} ${cell.close ? "close" : ""}`, code ?? "–");
    const verdict = cell.verdict ?? (cell.crawford ? "Nobody may double" : "The cube is dead");
    const score = `${doubler} ${cell.away[0]}-away, ${taker} ${takersScore(cell)}`;
    button.ariaLabel = `${code ?? "None"}. ${score}: ${verdict}${cell.close ? ", close" : ""}`;
    button.title = [score, verdict, ...(cell.equities ?? [])].join("\n");
    button.addEventListener("click", () => onPick(cell));
    buttons.set(button, cell);
    return html("td", "", button);
  }

  /** @type {(id: string, signal: AbortSignal) => Promise<void>} */
  async function fill(id, signal) {
    const names = [current.turn, rival(current.turn)].map(capitalised);
    const body = html("tbody", "");
    const caption = `Points needed by ${names[0]}, on roll (down), and by ${names[1]} (across)`;
    const table = html("table", "scores", html("caption", "note", caption), body);
    const note =
      "C is the Crawford game and PC those after it. Pale cells are within 0.020 of another action. All at 2-ply.";

    /** @param {{ cells: Cell[] }} row */
    function add({ cells }) {
      if (!body.rows.length) {
        const columns = cells.map((cell) => heading("col", columnName(cell), takersScore(cell)));
        body.before(html("thead", "", html("tr", "", html("td", ""), ...columns)));
        buttons.clear();
        host.replaceChildren(table, legend(), html("p", "note", note));
        host.classList.remove("stale");
      }
      const name = heading("row", String(cells[0].away[0]));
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
