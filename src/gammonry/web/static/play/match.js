// One match, from its socket to the page's parts.

import { drawCards } from "./cards.js";
import { connect } from "./connection.js";
import { byId, setText } from "./dom.js";
import { createPacer } from "./pacer.js";
import { drawPlates } from "./plates.js";
import { replayBeats, restingScene } from "./scenes.js";
import { termsText } from "./words.js";

/** @import { Action, MatchEvent, MatchState, ServerMessage, Table } from "../protocol.js" */
/** @import { Parts } from "./main.js" */
/** @import { Beat } from "./scenes.js" */

/**
 * @param {string} id
 * @param {Parts} parts
 * @param {boolean} fresh The player has just asked to play, so the opening throw needs no tap.
 */
export function openMatch(id, parts, fresh) {
  const { board, preview, status, moves, hint, menu, engine } = parts;
  const replayButton = byId("replay", HTMLButtonElement);
  const pacer = createPacer(showBeat, showRest);
  const socket = connect(id, receive, lose);
  /** What the board is at rest on. Null while actions are still being shown. @type {{ events: MatchEvent[], state: MatchState } | null} */
  let resting = null;
  /** @type {MatchState | null} */
  let stored = null;
  let lost = false;

  /** @param {ServerMessage} message */
  function receive(message) {
    if (message.type === "engine") engine.update(message);
    else if (message.type === "hint") hint.answered(message);
    else if (message.type === "update") update(message.events, message.state);
    else if (message.id !== null) hint.refused(message.id, message.reason);
    else recover(message.reason);
  }

  /** @type {(events: MatchEvent[], state: MatchState) => void} */
  function update(events, state) {
    stored = state;
    status.say("connection", "");
    pacer.add(events, state);
    if (lost) hint.askAgain();
    lost = false;
    if (fresh && state.seq === 0) act({ kind: "roll" });
    fresh = false;
  }

  /** @param {string} text */
  function lose(text) {
    lost = true;
    status.say("connection", text);
  }

  /** Drops whatever was being built, and shows what is stored. @param {string} reason */
  function recover(reason) {
    status.notice(`Not done: ${reason}`);
    if (!resting) return;
    board.show({ ...restingScene(resting.events, resting.state), prompt: undefined });
    showRest(resting.events, resting.state);
  }

  /** @param {Action} action */
  function act(action) {
    if (!resting) return;
    const sent = socket.send({ type: "act", seq: resting.state.seq + 1, action });
    // The play stays on the board, to be picked up again when the server is back.
    if (!sent) showRest(resting.events, resting.state);
  }

  /** @type {(state: MatchState, table: Table) => void} */
  function showTerms({ terms }, { crawford }) {
    setText(byId("terms-line"), `${termsText(terms)}${crawford ? " · Crawford" : ""}`);
  }

  /** @type {(beat: Beat, events: MatchEvent[], state: MatchState) => void} */
  function showBeat({ scene, text }, events, state) {
    resting = null;
    preview.end();
    hint.offerFor(null);
    menu.offerFor(null);
    replayButton.disabled = true;
    drawCards(null, null);
    drawPlates(state, scene.table, scene.mover);
    // A result is listed once the checkers have got there.
    moves.extend(events.at(-1)?.end ? events.slice(0, -1) : events, state);
    board.show(scene);
    status.say("engine", "");
    status.say("board", text);
  }

  /** @type {(events: MatchEvent[], state: MatchState) => void} */
  function showRest(events, state) {
    const { waiting } = state;
    const scene = restingScene(events, state);
    if (state.seq !== resting?.state.seq) preview.end();
    resting = { events, state };
    hint.offerFor(scene.prompt && waiting.for !== "opening" ? { state, scene } : null);
    menu.offerFor(state);
    replayButton.disabled = replayBeats(events, state).length === 0;
    drawCards(state, events.at(-1)?.end ?? null);
    drawPlates(state, state.table, "by" in waiting ? waiting.by : null);
    showTerms(state, scene.table);
    moves.extend(events, state);
    board.show(scene);
  }

  moves.clear();
  return {
    act,
    send: socket.send,
    /** The newest state that the server has sent. */
    stored: () => stored,
    /** The state on the board, unless actions are still being shown. */
    resting: () => resting?.state ?? null,
    replay() {
      if (resting) preview.replay(replayBeats(resting.events, resting.state));
    },
    close() {
      socket.close();
      pacer.stop();
      preview.end();
      hint.offerFor(null);
    },
  };
}
