// One match: it takes the socket's messages, and tells each part of the page what to show.

import { byId, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { connect, isOverNetwork } from "../../lib/socket.js";
import { joinDice, noteThrows } from "./dice/seeds.js";
import { drawCards } from "./display/cards.js";
import { drawPlayers, drawTerms } from "./display/players.js";
import { createDraft } from "./input/draft.js";
import { lastGameText } from "./online/slow.js";
import { restingScene } from "./playback/board-states.js";
import { replayFrames } from "./playback/frames.js";
import { createPlayback } from "./playback/playback.js";
import { plainNames } from "./playback/sides.js";
import { announce, eventSpeech } from "./text/speech.js";

/** @import { Board, Turn } from "../../board/types.js" */
/** @import { Action, ClientMessage, MatchEvent, NewMatch, OnlineState, ServerMessage } from "../../lib/contract.js" */
/** @import { MatchState } from "./types.js" */
/** @import { Preview } from "../../parts/panel/preview.js" */
/** @import { createHint } from "./advice/hint.js" */
/** @import { createTutor } from "./advice/tutor.js" */
/** @import { createMenu } from "./dialogs/menu.js" */
/** @import { watchEngine } from "./display/engine-status.js" */
/** @import { createMoveList } from "./display/move-list.js" */
/** @import { Status } from "./display/status.js" */
/** @import { createDicePad } from "./input/dice-pad.js" */
/** @import { createTyping } from "./input/typing.js" */
/** @import { Online } from "./online/online.js" */
/** @import { Frame } from "./playback/frames.js" */
/** @import { createSounds } from "./playback/sounds.js" */

/**
 * The parts of the page, which outlive any one match.
 * @typedef {object} Parts
 * @property {Board} board
 * @property {Preview} preview
 * @property {Status} status
 * @property {ReturnType<typeof watchEngine>} engine
 * @property {ReturnType<typeof createHint>} hint
 * @property {ReturnType<typeof createTutor>} tutor
 * @property {ReturnType<typeof createMenu>} menu
 * @property {ReturnType<typeof createMoveList>} moves
 * @property {ReturnType<typeof createDicePad>} pad
 * @property {ReturnType<typeof createTyping>} typing
 * @property {ReturnType<typeof createSounds>} sounds
 * @property {Online | null} online
 * @property {boolean} watching
 * @property {string | null} watchToken
 * @property {() => void} showPrompt
 * @property {(cube: boolean) => void} drawCube
 */

/**
 * @param {string} id
 * @param {Parts} parts
 * @param {boolean} fresh The player has just asked to play, so the opening throw needs no tap.
 */
export function openMatch(id, parts, fresh) {
  const { board, preview, status, moves, hint, menu, engine, pad, sounds, tutor, typing } = parts;
  const replayButton = byId("replay", HTMLButtonElement);
  const draft = createDraft(id);
  const playback = createPlayback({ onEvent: announceEvent, onFrame: showFrame, onRest: showRest });
  // A spectator who came by a link may have no other right to the match.
  const path = parts.watchToken ? `/api/watch-links/${parts.watchToken}` : `/api/matches/${id}`;
  const socket = connect({
    path: () => `${path}/socket?after=${stored?.seq ?? 0}`,
    retryMs: 250,
    longestRetryMs: 2000,
    prepare: () => (parts.watching ? undefined : joinDice(id)),
    onMessage: receive,
    onLost,
  });
  /** @type {(message: ClientMessage) => boolean} */
  const send = socket.send;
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
    else if (message.type === "duel") updateOnline(message.duel);
    else if (message.type === "chat") stored && parts.online?.hear(message.lines, stored);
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
      setup: resting.state.setup,
      show(scene, text) {
        board.show(scene);
        status.say("playback", text);
      },
      retry() {
        draft.forget();
        if (resting) showRest(resting.events, resting.state);
      },
      goOn: () => act(action, true),
    });
  }

  /** @param {ServerMessage & { type: "update" }} message */
  function update({ keep, events, ...message }) {
    const state = { ...message.state, online: message.duel };
    const undone = keep < newest;
    if (!stored) parts.drawCube(state.terms.cube);
    stored = { ...state, names: plainNames(state.names) };
    noteThrows(id, events);
    newest = events.at(-1)?.seq ?? keep;
    status.say("connection", "");
    if (undone) {
      moves.clear();
      // Only an undo leaves dice to be played.
      status.notice(
        state.waiting.for === "play"
          ? gettext("Play undone. This is now a practice game")
          : gettext("Enter those dice again"),
      );
    }
    if (state.online) parts.online?.show(state.online, stored);
    const lastGame = state.online?.slow && lastGameText(events, stored);
    if (lastGame) status.notice(lastGame);
    playback.add(keep, events, stored);
    if (lost) hint.askAgain();
    lost = false;
    if (fresh && state.seq === 0 && !state.enter_dice) {
      withdrawPrompt(); // a tap would ask for the throw a second time
      status.say("playback", gettext("The opening throw"));
      act({ kind: "roll" });
    }
    fresh = false;
  }

  /** The clocks or the people present have changed, and the board has not. @param {OnlineState} online */
  function updateOnline(online) {
    if (!stored) return;
    const wasAwaited = stored.online?.awaited;
    stored.online = online;
    parts.online?.show(online, stored);
    if (resting && online.awaited !== wasAwaited) showRest(resting.events, resting.state);
    parts.showPrompt();
  }

  /** @param {boolean} isFinal */
  function onLost(isFinal) {
    lost = true;
    silenceTutor(null); // the next connection says so again
    status.say(
      "connection",
      isFinal
        ? gettext("This match is gone. Start another from the menu")
        : gettext("Connection lost. Reconnecting…"),
    );
  }

  /** Drops whatever was being built, and shows what is stored. @param {string} reason */
  function recover(reason) {
    status.notice(gettext("Not done: %(reason)s", { reason }));
    parts.online?.refused();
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
    const sent = send({ type: "act", seq, action, ...(insist && { insist }) });
    // The play stays on the board, to be picked up again when the server is back.
    if (!sent) showRest(resting.events, resting.state);
    else if (parts.online || isOverNetwork) socket.expectAnswer();
  }

  /** @type {(event: MatchEvent, state: MatchState) => void} */
  function announceEvent(event, state) {
    announce(eventSpeech(event, state));
    sounds.event(event);
    ended = event.end !== null;
  }

  /** Enables the controls that this state allows, or with no state none. @type {(state: MatchState | null) => void} */
  function offerFor(state) {
    menu.offerFor(state);
    pad.offerFor(state);
    typing.offerFor(id, state);
  }

  /** @type {(frame: Frame, events: MatchEvent[], state: MatchState) => void} */
  function showFrame({ scene, text, step, turning }, events, state) {
    resting = null;
    tutor.close();
    preview.end();
    hint.offerFor(null);
    offerFor(null);
    setText(byId("handover"), turning ? text : "");
    if (step) sounds.step(step);
    replayButton.disabled = true;
    drawCards(id, null, []);
    drawPlayers(state, scene.table, scene.mover);
    // A result is listed once the checkers have got there.
    moves.extend(events.at(-1)?.end ? events.slice(0, -1) : events, state);
    board.show(scene);
    status.say("engine", "");
    status.say("playback", text);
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
    const hasHint = scene.prompt && waiting.for !== "opening" && !state.online;
    hint.offerFor(hasHint ? { state, scene } : null);
    offerFor(state.watching ? null : state);
    setText(byId("handover"), "");
    replayButton.disabled = replayFrames(events, state).length === 0;
    const end = events.at(-1)?.end ?? null;
    const isAnyWinOurs = state.online ? state.watching : state.setup.opponent === "person";
    if (ended && end) sounds.ending(end.winner === "near" || isAnyWinOurs);
    document.documentElement.classList.toggle("over", waiting.for === "nothing");
    ended = false;
    drawCards(id, state, events);
    drawPlayers(state, state.table, "by" in waiting ? waiting.by : null);
    drawTerms(state.terms, scene.table.crawford);
    byId("practice").hidden = !state.practice;
    moves.extend(events, state);
    board.show(scene, draft.recall(events));
    status.say("playback", "");
  }

  moves.clear();
  return {
    id,
    act,
    send,
    /** @param {Turn} turn */
    keepDraft: (turn) => resting && draft.keep(resting.events, turn),
    /** The newest state that the server has sent. */
    stored: () => stored,
    /** The state on the board, unless actions are still being shown. */
    resting: () => resting?.state ?? null,
    /** The setup that starts the same match again. @type {() => NewMatch | undefined} */
    again() {
      const [first, second] = resting?.events ?? [];
      if (!stored || first?.kind !== "set up" || stored.setup.sparring?.phase) return stored?.setup;
      const { opponent, level, sparring, colour, names, cube, dice_by_hand } = stored.setup;
      const isOwn = first.colours[first.by] === (opponent === "person" ? "white" : colour);
      const side = isOwn ? "mover" : "opponent";
      // One's own double is a decision to make again. The opponent's is the question that was asked.
      const doubled = !isOwn && second?.kind === "double" && second.xgid;
      return {
        id: doubled || first.xgid,
        side,
        opponent,
        level,
        sparring,
        colour,
        names,
        cube,
        dice_by_hand,
      };
    },
    replay() {
      if (resting) preview.replay(replayFrames(resting.events, resting.state));
    },
    close() {
      socket.close();
      playback.stop();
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
