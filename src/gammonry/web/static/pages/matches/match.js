// One match, from its socket to the page's parts.

import { byId, setText } from "../../lib/dom.js";
import { socketPath } from "./api.js";
import { connect } from "./connection.js";
import { joinDice, noteThrows } from "./dice/seeds.js";
import { drawCards } from "./display/cards.js";
import { drawPlates, drawTerms } from "./display/players.js";
import { createDraft } from "./input/draft.js";
import { restingScene } from "./playback/board-states.js";
import { replayBeats } from "./playback/frames.js";
import { createPacer } from "./playback/playback.js";
import { plainNames } from "./playback/sides.js";
import { announce, eventSpeech } from "./text/speech.js";

/** @import { Turn } from "../../board/types.js" */
/** @import { Action, Duel, FromPosition, MatchEvent, MatchState, ServerMessage, Setup } from "../../lib/protocol.js" */
/** @import { Parts } from "./main.js" */
/** @import { Beat } from "./playback/frames.js" */

/**
 * @param {string} id
 * @param {Parts} parts
 * @param {boolean} fresh The player has just asked to play, so the opening throw needs no tap.
 */
export function openMatch(id, parts, fresh) {
  const { board, preview, status, moves, hint, menu, engine, pad, sounds, tutor, typing } = parts;
  const replayButton = byId("replay", HTMLButtonElement);
  const draft = createDraft(id);
  const pacer = createPacer({ onEvent: tell, onBeat: showBeat, onRest: showRest });
  const socket = connect(
    socketPath(id, parts.watchToken),
    async () => (parts.watching ? undefined : joinDice(id)),
    receive,
    lose,
  );
  /** What the board is at rest on. Null while actions are still being shown. @type {{ events: MatchEvent[], state: MatchState } | null} */
  let resting = null;
  /** @type {MatchState | null} */
  let stored = null;
  /** The number of the last event heard. */
  let newest = 0;
  /** A result has been reached, but is not yet on the board. */
  let ended = false;
  let lost = false;
  /** The last action sent, which the tutor may stop. @type {Action | null} */
  let tried = null;

  /** @param {ServerMessage} message */
  function receive(message) {
    if (message.type === "engine") engine.update(message);
    else if (message.type === "hint") answer(message);
    else if (message.type === "tutor") stop(message);
    else if (message.type === "tutor-silent") silenceTutor(message.reason);
    else if (message.type === "update") update(message);
    else if (message.type === "duel") follow(message.duel);
    else if (message.type === "chat") stored && parts.duel?.hear(message.lines, stored);
    else if (message.id !== null) hint.refused(message.id, message.reason);
    else recover(message.reason);
  }

  /** @param {string | null} reason Why the tutor judges nothing for now. */
  function silenceTutor(reason) {
    Object.assign(byId("tutor-silent"), { hidden: !reason, title: reason ?? "" });
    if (reason) status.notice(reason);
  }

  function becomePractice() {
    if (stored) stored.practice = true;
    byId("practice").hidden = false;
  }

  /** @param {ServerMessage & { type: "hint" }} message */
  function answer(message) {
    becomePractice();
    hint.answered(message);
  }

  /** @param {ServerMessage & { type: "tutor" }} message */
  function stop({ seq, stop }) {
    if (!tried || resting?.state.seq !== seq - 1) return;
    const action = tried;
    becomePractice();
    hint.offerFor(null);
    offerFor(null);
    moves.showSheet(false);
    tutor.open({
      stop,
      scene: restingScene(resting.events, resting.state),
      show(scene, text) {
        board.show(scene);
        status.say("story", text);
      },
      retry() {
        draft.forget();
        if (resting) showRest(resting.events, resting.state);
      },
      goOn: () => act(action, true),
    });
  }

  /** @param {ServerMessage & { type: "update" }} message */
  function update({ keep, events, state, duel }) {
    const undone = keep < newest;
    if (!stored) parts.drawCube(state.terms.cube);
    stored = { ...state, names: plainNames(state.names), duel };
    noteThrows(id, events);
    newest = events.at(-1)?.seq ?? keep;
    status.say("connection", "");
    if (undone) {
      moves.clear();
      // Only an undo leaves dice to be played.
      status.notice(
        state.waiting.for === "play"
          ? "Play undone. This is now a practice game"
          : "Enter those dice again",
      );
    }
    if (duel) parts.duel?.show(duel, stored);
    pacer.add(keep, events, stored);
    if (lost) hint.askAgain();
    lost = false;
    if (fresh && state.seq === 0 && !state.enter_dice) {
      withdrawPrompt(); // a tap would ask for the throw a second time
      act({ kind: "roll" });
    }
    fresh = false;
  }

  /** The clocks or the company have changed, and the board has not. @param {Duel} duel */
  function follow(duel) {
    if (!stored) return;
    const wasAwaited = stored.duel?.awaited;
    stored.duel = duel;
    parts.duel?.show(duel, stored);
    if (resting && duel.awaited !== wasAwaited) showRest(resting.events, resting.state);
    parts.sayWhatIsAwaited();
  }

  /** @param {string} text */
  function lose(text) {
    lost = true;
    silenceTutor(null); // the next connection says so again
    status.say("connection", text);
  }

  /** Drops whatever was being built, and shows what is stored. @param {string} reason */
  function recover(reason) {
    status.notice(`Not done: ${reason}`);
    parts.duel?.refused();
    draft.forget();
    withdrawPrompt();
    if (resting) showRest(resting.events, resting.state);
  }

  function withdrawPrompt() {
    if (resting) board.show({ ...restingScene(resting.events, resting.state), prompt: undefined });
  }

  /** @param {Action} action */
  function act(action, insist = false) {
    if (!resting) return;
    tried = action;
    const seq = resting.state.seq + 1;
    const sent = socket.send({ type: "act", seq, action, ...(insist && { insist }) });
    // The play stays on the board, to be picked up again when the server is back.
    if (!sent) showRest(resting.events, resting.state);
    else if (parts.duel) socket.expectAnswer();
  }

  /** @type {(event: MatchEvent, state: MatchState) => void} */
  function tell(event, { names }) {
    announce(eventSpeech(event, names));
    sounds.event(event);
    ended = event.end !== null;
  }

  /** With no state, nothing can be asked for. @type {(state: MatchState | null) => void} */
  function offerFor(state) {
    menu.offerFor(state);
    pad.offerFor(state);
    typing.offerFor(id, state);
  }

  /** @type {(beat: Beat, events: MatchEvent[], state: MatchState) => void} */
  function showBeat({ scene, text, step, turning }, events, state) {
    resting = null;
    tutor.close();
    preview.end();
    hint.offerFor(null);
    offerFor(null);
    setText(byId("handover"), turning ? text : "");
    if (step) sounds.step(step);
    replayButton.disabled = true;
    drawCards(id, null, []);
    drawPlates(state, scene.table, scene.mover);
    // A result is listed once the checkers have got there.
    moves.extend(events.at(-1)?.end ? events.slice(0, -1) : events, state);
    board.show(scene);
    status.say("engine", "");
    status.say("story", text);
  }

  /** @type {(events: MatchEvent[], state: MatchState) => void} */
  function showRest(events, state) {
    const { waiting } = state;
    const scene = restingScene(events, state);
    const hasMovedOn = state.seq !== resting?.state.seq;
    if (!hasMovedOn && tutor.isOpen()) return tutor.draw();
    tutor.close();
    if (hasMovedOn) preview.end();
    resting = { events, state };
    const hasHint = scene.prompt && waiting.for !== "opening" && !state.duel;
    hint.offerFor(hasHint ? { state, scene } : null);
    offerFor(state.watching ? null : state);
    setText(byId("handover"), "");
    replayButton.disabled = replayBeats(events, state).length === 0;
    const end = events.at(-1)?.end ?? null;
    const isAnyWinOurs = state.duel ? state.watching : state.setup.opponent === "person";
    if (ended && end) sounds.ending(end.winner === "near" || isAnyWinOurs);
    document.documentElement.classList.toggle("over", waiting.for === "nothing");
    ended = false;
    drawCards(id, state, events);
    drawPlates(state, state.table, "by" in waiting ? waiting.by : null);
    drawTerms(state.terms, scene.table.crawford);
    byId("practice").hidden = !state.practice;
    moves.extend(events, state);
    board.show(scene, draft.recall(events));
    status.say("story", "");
  }

  moves.clear();
  return {
    id,
    act,
    send: socket.send,
    /** @param {Turn} turn */
    keepDraft: (turn) => resting && draft.keep(resting.events, turn),
    /** The newest state that the server has sent. */
    stored: () => stored,
    /** The state on the board, unless actions are still being shown. */
    resting: () => resting?.state ?? null,
    /** What starts the same again. @type {() => Setup | FromPosition | undefined} */
    again() {
      const [first, second] = resting?.events ?? [];
      if (!stored || first?.kind !== "set up") return stored?.setup;
      const { opponent, level, colour, names, cube, dice_by_hand } = stored.setup;
      const isOwn = first.colours[first.by] === (opponent === "person" ? "white" : colour);
      const side = isOwn ? "mover" : "opponent";
      // One's own double is a decision to make again. The opponent's is the question that was asked.
      const doubled = !isOwn && second?.kind === "double" && second.xgid;
      return {
        id: doubled || first.xgid,
        side,
        opponent,
        level,
        colour,
        names,
        cube,
        dice_by_hand,
      };
    },
    replay() {
      if (resting) preview.replay(replayBeats(resting.events, resting.state));
    },
    close() {
      socket.close();
      pacer.stop();
      silenceTutor(null);
      tutor.close();
      preview.end();
      hint.offerFor(null);
      offerFor(null);
      drawCards(id, null, []);
      status.say("connection", "");
    },
  };
}
