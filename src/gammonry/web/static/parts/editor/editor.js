// The board while a position is being set up: taps, sweeps, drags and keys.

import { createDrawing } from "../../board/drawing.js";
import {
  CUBE,
  contains,
  cubeSpot,
  layOut,
  POINT,
  placeAt,
  pointBase,
  stacking,
} from "../../board/geometry.js";
import { AT_REST } from "../../board/gestures.js";
import { hasWandered, spotOf } from "../../board/pointer.js";
import { BAR, OFF, opposite } from "../../board/position.js";
import { layer, rect } from "../../board/svg.js";
import { setText } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import {
  carried,
  countAt,
  facing,
  otherColour,
  sceneOf,
  withCount,
  withMore,
  withOwner,
} from "./draft.js";
import { placeOf, placeSpeech, pressed, START } from "./keys.js";

/** @import { Geometry, Options, Spot } from "../../board/types.js" */
/** @import { Colour, Draft } from "../../lib/contract.js" */
/** @import { Place } from "./draft.js" */
/** @import { Cursor } from "./keys.js" */
/**
 * @typedef {object} Press
 * @property {PointerEvent} down
 * @property {Colour} colour The colour to place.
 * @property {Place | null} stack The stack that a drag takes a checker from. Without it, a drag sweeps.
 * @property {Spot | null} at Null until the press becomes a drag.
 * @property {Draft} swept
 */

/** The place under a spot. A point counts as `colour`'s; the bar and the trays are their own. @type {(geometry: Geometry, spot: Spot, colour: Colour) => Place | null} */
function placeUnder(geometry, spot, colour) {
  if (contains(geometry.trays.far, spot, 12)) return { colour: "black", point: OFF };
  const target = placeAt(geometry, spot);
  if (target.kind !== "point") return null;
  const { point } = target;
  if (point === OFF) return { colour: "white", point };
  if (point === BAR) return { colour: spot.y < geometry.bar.y ? "white" : "black", point };
  return { colour, point: colour === "white" ? point : opposite(point) };
}

/** Which checker of a stack would lie at this spot, from 1. The rim is 0. @type {(geometry: Geometry, spot: Spot) => number} */
function heightAt(geometry, { y }) {
  const { room, pitch } = stacking(geometry);
  const fromRim = geometry.bar.height / 2 - Math.abs(y - geometry.bar.y);
  return Math.min(Math.max(Math.ceil(fromRim / pitch), 0), room + 1);
}

/** @type {(geometry: Geometry, cursor: Cursor) => SVGElement} */
function cursorMark(geometry, { top, point }) {
  const { bar, reach } = geometry;
  const { x, y, inward } = pointBase(geometry, point === BAR ? (top ? 24 : 1) : point);
  const box = {
    x: point === BAR ? bar.x : x,
    y: y + (inward * reach) / 2,
    width: POINT,
    height: reach,
  };
  return rect(box, 12, "cursor");
}

/**
 * @param {HTMLElement} host
 * @param {Draft} draft
 * @param {Pick<Options, "home">} options
 * @param {object} page
 * @param {HTMLFormElement} page.tools Its `brush` is the colour to place.
 * @param {(draft: Draft) => void} page.onEdit
 * @param {HTMLElement} page.speech A live region.
 */
export function createEditor(host, draft, { home }, { tools, speech, onEdit }) {
  /** @returns {Colour} */
  const brush = () => tools.brush.value;
  const drawing = createDrawing();
  const marks = layer("editing");
  const { element } = drawing;
  const measure = () => layOut(host.clientWidth || 1, host.clientHeight || 1, home);
  let geometry = measure();
  let cursor = START;
  /** @type {Press | null} */
  let press = null;

  function draw(glide = false) {
    const { stack, at } = press ?? {};
    drawing.draw({
      geometry,
      scene: sceneOf(press?.swept ?? draft),
      state: AT_REST,
      pointer: null,
      numbered: true,
      glide,
      carried:
        stack && at
          ? { side: stack.colour === "white" ? "near" : "far", point: stack.point, at }
          : null,
    });
    marks.draw([geometry, cursor], () => [cursorMark(geometry, cursor)]);
  }

  /** @param {Spot} spot */
  function isOnCube(spot) {
    const centre = cubeSpot(geometry, sceneOf(draft).table.cube.owner);
    const isThere = !draft.doubled && !draft.cubeless;
    return isThere && contains({ ...centre, width: CUBE, height: CUBE }, spot, 12);
  }

  /** @type {(spot: Spot, colour: Colour, isOtherButton: boolean) => Draft} */
  function tapped(spot, colour, isOtherButton) {
    if (isOnCube(spot))
      return withOwner(draft, draft.owner === "black" ? null : draft.owner ? "black" : "white");
    const place = placeUnder(geometry, spot, colour);
    if (!place || place.point === OFF) return draft;
    if (place.point === BAR) return withMore(draft, place, isOtherButton ? -1 : 1);
    const [height, count] = [heightAt(geometry, spot), countAt(draft, place)];
    const { room } = stacking(geometry);
    if (height > room) return withCount(draft, place, Math.max(height, count + 1));
    const isTopChecker = height > 0 && height === Math.min(count, room);
    return withCount(draft, place, isTopChecker ? count - 1 : height);
  }

  /** @type {(stack: Place, spot: Spot) => Draft} */
  function dropped(stack, spot) {
    return carried(draft, stack, placeUnder(geometry, spot, stack.colour)?.point ?? OFF);
  }

  /** Gives each point on the way the height of the pointer as it passes. @type {(held: Press, to: Spot) => void} */
  function sweep(held, to) {
    const from = held.at ?? spotOf(element, held.down);
    const strides = Math.ceil(Math.abs(to.x - from.x) / (POINT / 2)) || 1;
    for (let stride = 0; stride <= strides; stride += 1) {
      const share = stride / strides;
      const spot = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
      const place = placeUnder(geometry, spot, held.colour);
      if (!place || place.point === OFF || place.point === BAR) continue;
      held.swept = withCount(held.swept, place, heightAt(geometry, spot));
    }
  }

  /** @type {(spot: Spot) => Place | null} */
  function stackAt(spot) {
    const place = placeUnder(geometry, spot, "white");
    if (!place) return null;
    const isPoint = place.point !== OFF && place.point !== BAR;
    if (isPoint && heightAt(geometry, spot) === 0) return null;
    return (
      (isPoint ? [place, facing(place)] : [place]).find((each) => countAt(draft, each)) ?? null
    );
  }

  /** @param {PointerEvent} event */
  const isOtherButton = ({ button, ctrlKey }) => button === 2 || ctrlKey;

  element.addEventListener("pointerdown", (down) => {
    if (press || down.button === 1) return;
    element.setPointerCapture(down.pointerId);
    const colour = isOtherButton(down) ? otherColour(brush()) : brush();
    press = { down, colour, stack: stackAt(spotOf(element, down)), at: null, swept: draft };
  });
  /** @param {PointerEvent} event */
  function move(event) {
    if (press?.down.pointerId !== event.pointerId) return;
    if (!press.at && !hasWandered(press.down, event)) return;
    const spot = spotOf(element, event);
    if (!press.stack) sweep(press, spot);
    press.at = spot;
    draw();
  }
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", (event) => {
    move(event);
    if (press?.down.pointerId !== event.pointerId) return;
    const { down, colour, stack, at, swept } = press;
    press = null;
    if (!at) onEdit(tapped(spotOf(element, down), colour, isOtherButton(down)));
    else onEdit(stack ? dropped(stack, at) : swept);
    draw(true);
  });
  element.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (press?.down.pointerId !== pointerId) return;
    press = null;
    draw(true);
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  function switchBrush() {
    tools.brush.value = otherColour(brush());
    setText(speech, brush() === "white" ? gettext("Placing white") : gettext("Placing black"));
  }

  host.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "c") return switchBrush();
    const outcome = pressed(event.key, draft, cursor, brush(), home);
    if (!outcome) return;
    event.preventDefault();
    cursor = outcome.cursor;
    onEdit(outcome.draft);
    draw(true);
    setText(speech, placeSpeech(draft, placeOf(cursor, brush())));
  });

  element.classList.add("playable");
  element.append(marks.element);
  host.append(element);
  draw();
  new ResizeObserver(() => {
    geometry = measure();
    draw();
  }).observe(host);

  return {
    /** @param {Draft} next */
    show(next) {
      draft = next;
      draw(true);
    },
  };
}
