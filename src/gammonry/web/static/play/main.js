// The playing page: makes its parts, joins them, and opens a match or offers to start one.

import { createBoard } from "../board/board.js";
import { createMatch } from "./api.js";
import { byId, onClick } from "./dom.js";
import { watchEngine } from "./engine.js";
import { createHint } from "./hint.js";
import { openMatch } from "./match.js";
import { createMenu } from "./menu.js";
import { createMoves } from "./moves.js";
import { drawPips } from "./plates.js";
import { createPreview } from "./preview.js";
import { bindSettings } from "./settings.js";
import { createStart } from "./start.js";
import { createStatus } from "./status.js";
import { waitingText } from "./words.js";

/** @import { Progress } from "../board/types.js" */
/** @import { Start, Terms } from "../protocol.js" */
/** @typedef {typeof parts} Parts */

/** @type {Start} */
const { match_id, table, settings, engine: engineAtStart } = JSON.parse(byId("start").textContent);

/** @type {ReturnType<typeof openMatch> | null} */
let match = null;
/** @type {Progress} */
let progress = { checkers: table.checkers, steps: 0, complete: false, offering: false };

const status = createStatus();
const engine = watchEngine(engineAtStart, sayWhatIsAwaited);
const board = createBoard(
  byId("board"),
  { table, colours: { near: "white", far: "black" }, mover: "near" },
  settings,
  {
    onAction: (action) => match?.act(action),
    onDismiss: () => preview.end(),
    onProgress(next) {
      progress = next;
      drawPips(progress.checkers);
      sayWhatIsAwaited();
    },
  },
);
const preview = createPreview(board, (text, scene) => {
  status.say("preview", text);
  drawPips((scene?.table ?? progress).checkers);
});
const hint = createHint(preview, (message) => match?.send(message) ?? false, engine.trouble);
const start = createStart(begin);
const menu = createMenu({
  newMatch: offerNewMatch,
  resign: (result) => match?.act({ kind: "resign", result }),
  notice: status.notice,
});
const parts = { board, preview, status, engine, hint, menu, moves: createMoves(preview) };

function sayWhatIsAwaited() {
  const state = match?.resting();
  if (!state) return;
  const computersTurn = "by" in state.waiting && state.waiting.by === "far";
  status.say("engine", computersTurn ? engine.trouble() : "");
  status.say("board", waitingText(state, progress, settings.taps));
}

/** @type {(id: string, fresh: boolean) => void} */
function open(id, fresh) {
  match?.close();
  match = openMatch(id, parts, fresh);
  // A reload then comes back to this match, even once it is over.
  history.replaceState(null, "", `/matches/${encodeURIComponent(id)}`);
}

/** @param {Partial<Terms>} terms */
async function begin(terms) {
  open((await createMatch(terms)).id, true);
}

function offerNewMatch() {
  const state = match?.stored();
  start.open(state ? (state.waiting.for === "nothing" ? "finished" : "live") : "none");
}

/** On a small screen the move list is a sheet. @param {boolean} shown */
function showMoves(shown) {
  if (byId("moves").classList.contains("open") === shown) return;
  byId("moves").classList.toggle("open", shown);
  byId(shown ? "close-moves" : "open-moves").focus();
  byId("open-moves").ariaExpanded = String(shown);
  preview.end();
}

bindSettings(
  settings,
  () => {
    board.configure(settings);
    sayWhatIsAwaited();
  },
  status.notice,
);
onClick("replay", () => match?.replay());
onClick("accept", () => match?.act({ kind: "accept" }));
onClick("decline", () => match?.act({ kind: "decline" }));
onClick("other-match", offerNewMatch);
onClick("rematch", () =>
  begin(match?.stored()?.terms ?? {}).catch((error) => status.notice(error.message)),
);
onClick("open-moves", () => showMoves(true));
onClick("close-moves", () => showMoves(false));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || document.querySelector("dialog[open]")) return;
  if (match) start.close();
  preview.end();
  hint.close();
  showMoves(false);
});

drawPips(table.checkers);
if (match_id) {
  open(match_id, false);
} else {
  status.say("board", "Choose a match length, and play");
  start.open("none");
}
