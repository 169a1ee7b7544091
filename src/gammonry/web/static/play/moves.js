// The move list: a column for each player, game by game.

import { byId, html } from "./dom.js";
import { sceneAfter } from "./scenes.js";
import { does, eventText, pointsText } from "./words.js";

/** @import { MatchEvent, MatchState } from "../protocol.js" */
/** @import { Preview } from "./preview.js" */

/** What an action's entry says, if it has one. @type {(event: MatchEvent) => (HTMLElement | string)[]} */
function entryOf(event) {
  switch (event.kind) {
    case "play": {
      const roll = html("span", "roll", event.dice.toSorted((a, b) => b - a).join(""));
      return [roll, event.text ? html("span", "", event.text) : html("span", "muted", "No move")];
    }
    case "double":
      return [html("em", "", `Doubles to ${event.value}`)];
    case "beaver":
      return [html("em", "", `Beavers to ${event.value}`)];
    case "take":
      return [html("em", "", "Takes")];
    case "drop":
      return [html("em", "", "Drops")];
    case "resign":
      return [html("em", "", `Resigns ${event.result}`)];
    case "decline":
      return [html("em", "", "Plays on")];
    default:
      return [];
  }
}

/** @param {Preview} preview */
export function createMoves(preview) {
  const list = byId("move-list");
  let listed = 0;

  /** @type {(events: MatchEvent[], index: number, state: MatchState) => void} */
  function add(events, index, { names, colours }) {
    const event = events[index];
    if (event.kind === "opening") {
      const crawford = event.table.crawford ? " · Crawford" : "";
      list.append(html("h3", "", `Game ${event.game}${crawford}`));
    }
    const entry = entryOf(event);
    if (entry.length > 0) {
      const row = html("button", `move ${event.by} ${colours[event.by]}`, ...entry);
      preview.attach(row, () => ({
        scene: sceneAfter(events.slice(0, index + 1), colours, true),
        text: `Game ${event.game}: ${eventText(event, names)}`,
      }));
      list.append(row);
    }
    if (event.end) {
      const { winner, points } = event.end;
      list.append(html("p", "outcome", `${does(names, winner, "win")} ${pointsText(points)}`));
    }
  }

  const scrollToEnd = () => list.scrollTo({ top: list.scrollHeight });
  // The newest move stays in view when the list is opened, or gives room to a hint.
  new ResizeObserver(scrollToEnd).observe(list);

  return {
    /** @type {(events: MatchEvent[], state: MatchState) => void} */
    extend(events, state) {
      if (listed >= events.length) return;
      for (; listed < events.length; listed += 1) add(events, listed, state);
      scrollToEnd();
    },
    clear() {
      listed = 0;
      list.replaceChildren();
    },
  };
}
