// The sandbox: the real board with one roll to play, and nobody at the other end.

import { createBoard } from "../../board/board.js";
import { commandFor } from "../../board/commands.js";
import { isComplete } from "../../board/turn.js";
import { byId, html, setText } from "../../lib/dom.js";
import { advice, newsOf, TASKS } from "./coach.js";

/** @import { Progress, Turn } from "../../board/types.js" */
/** @import { Task } from "./coach.js" */
/** @import { Sandbox } from "./types.js" */

/** @type {Sandbox} */
const { scene, home, taps } = JSON.parse(byId("start").textContent ?? "");
/** @type {Set<Task>} */
const tried = new Set();
/** @type {Turn | null} */
let shown = null;

const board = createBoard(
  byId("board"),
  scene,
  { home, taps, point_numbers: true },
  {
    onProgress,
    onAction() {
      // The same scene again leaves the play as it is, and wakes the board.
      board.show(scene);
      say("In a game, that tap would end your turn. Here the dice stay put.");
    },
    onDismiss() {},
  },
);

/** @param {Progress} progress */
function onProgress({ turn, selected }) {
  const news = shown && turn && newsOf(shown, turn);
  shown = turn;
  if (!turn || !news) {
    if (selected !== null) say(`You have chosen a checker on ${selected}.`);
    return;
  }
  if (news.task) tried.add(news.task);
  if (isComplete(turn)) tried.add("finish");
  say(isComplete(turn) ? `${news.text} Both dice are played.` : news.text);
}

/** @param {string} happened */
function say(happened) {
  setText(byId("happened"), happened);
  setText(byId("try"), shown ? advice(shown, tried, taps) : "");
  const tasks = Object.entries(TASKS).map(([task, text]) =>
    tried.has(/** @type {Task} */ (task))
      ? html("li", "tried", text, html("span", "unseen", ": done"))
      : html("li", "", text),
  );
  byId("tasks").replaceChildren(...tasks);
}

function reset() {
  // A scene without a prompt makes the board forget the play.
  board.show({ ...scene, prompt: undefined });
  board.show(scene);
  tried.clear();
  say("White has left a blot on your 3-point.");
}

// Only with the focus on the board: elsewhere these keys scroll the page and follow its links.
byId("board").addEventListener("keydown", (event) => {
  const command = commandFor(event.key);
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) board.command(command);
});
byId("reset").addEventListener("click", reset);
reset();
