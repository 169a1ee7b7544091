// Where everything lies, for any shape of screen, and what lies under a finger.

import { BAR, OFF, opposite } from "./position.js";

/** @import { Side } from "../lib/contract.js" */
/** @import { Box, Control, Geometry, Options, Spot, Target } from "./types.js" */

export const POINT = 100;
export const CHECKER = 95;
export const CUBE = 80;
/** A stack taller than this bears its count. */
export const COUNTABLE = 5;

const HALF = 6 * POINT;
const DICE_GAP = 18;

/** Sizes in board units. The height gives between its bounds, so that the board fills its box. */
const WIDE = { edge: 22, bar: 108, trayColumn: 122, trayRow: 0, shortest: 1050, tallest: 1290 };
const UPRIGHT = { edge: 10, bar: 100, trayColumn: 0, trayRow: 96, shortest: 1240, tallest: 1900 };

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(pixelsWide: number, pixelsHigh: number, home: Options["home"], flipped?: boolean) => Geometry} */
export function layOut(pixelsWide, pixelsHigh, home, flipped = false) {
  const upright = pixelsHigh > pixelsWide * (pixelsWide < 600 ? 0.88 : 1.05);
  const { edge, bar, trayColumn, trayRow, shortest, tallest } = upright ? UPRIGHT : WIDE;
  const width = 2 * edge + 2 * HALF + bar + trayColumn;
  const scale = Math.min(pixelsWide / width, pixelsHigh / shortest);
  const height = clamp(pixelsHigh / scale, shortest, tallest);

  // Figures and dice keep a size in pixels that can be read and hit.
  const rim = clamp(15 / scale, 38, 58);
  const field = height - 2 * (rim + trayRow);
  const die = clamp(38 / scale, 96, Math.min(136, field * 0.115));
  const reach = Math.min((field - die) / 2 - 16, field * (upright ? 0.42 : 0.44));

  /** Lengths are measured towards the home boards. @param {number} along */
  const across = (along) => (home === "right" ? along : width - along);
  /** @type {(along: number, span: number) => Box} */
  const column = (along, span) => ({ x: across(along), y: height / 2, width: span, height: field });
  const outer = column(edge + HALF / 2, HALF);
  const inner = column(edge + HALF + bar + HALF / 2, HALF);

  const scoreRoom = 2 * rim;
  const tray = upright
    ? { x: inner.x, width: HALF - 20, height: trayRow - 20 }
    : { x: across(width - edge - POINT / 2), width: POINT, height: field / 2 - scoreRoom };
  const trayY = upright ? trayRow / 2 + 8 : rim + tray.height / 2;
  const score = upright
    ? { x: across(edge + POINT * 0.7), y: trayY }
    : { x: tray.x, y: height / 2 - scoreRoom * 0.55 };

  /** @type {<Part extends Spot>(top: Part) => Record<Side, Part>} */
  const seated = (top) => {
    const bottom = { ...top, y: height - top.y };
    return flipped ? { near: top, far: bottom } : { near: bottom, far: top };
  };

  return {
    nearward: flipped ? -1 : 1,
    width,
    height,
    scale,
    home,
    rim,
    reach,
    die,
    upright,
    halves:
      (home === "right") !== flipped
        ? { left: outer, right: inner }
        : { left: inner, right: outer },
    bar: column(edge + HALF + bar / 2, bar),
    trays: seated({ ...tray, y: trayY }),
    scores: seated(score),
  };
}

/**
 * Where a point meets the rim, and which way it points: -1 is up the screen.
 * @type {(geometry: Geometry, point: number) => Spot & { inward: number }}
 */
export function pointBase({ bar, home, nearward }, point) {
  const inward = point <= 12 ? -nearward : nearward;
  const fromBar = point <= 12 ? 6.5 - point : point - 18.5;
  const offset = fromBar * POINT + (Math.sign(fromBar) * bar.width) / 2;
  return {
    x: bar.x + (home === "right" ? offset : -offset),
    y: bar.y - (inward * bar.height) / 2,
    inward,
  };
}

/** How many checkers of a stack can be seen, and how far apart they lie. @param {Geometry} geometry */
export function stacking({ reach }) {
  const room = Math.max(COUNTABLE, Math.floor(reach / CHECKER));
  return { room, pitch: Math.min(CHECKER, (reach - CHECKER) / (room - 1)) };
}

/**
 * The centre of a stack's checker, counted from 0. The point is in that side's own numbering.
 * @type {(geometry: Geometry, side: Side, point: number, index: number) => Spot}
 */
export function slot(geometry, side, point, index) {
  if (point === OFF) return traySlot(geometry, side, index);
  const { bar, nearward } = geometry;
  // A hit checker waits in the half where it will enter.
  if (point === BAR)
    return { x: bar.x, y: bar.y + (side === "near" ? -1.7 : 1.7) * nearward * POINT };

  const { x, y, inward } = pointBase(geometry, side === "near" ? point : opposite(point));
  const { room, pitch } = stacking(geometry);
  return { x, y: y + inward * (CHECKER / 2 + 2 + pitch * Math.min(index, room - 1)) };
}

/** A checker on its side in the tray. @type {(geometry: Geometry) => { width: number, height: number }} */
export function slab({ trays: { near }, upright }) {
  return upright
    ? { width: near.width / 16.6 - 4, height: near.height - 16 }
    : { width: near.width - 16, height: near.height / 16.6 - 3 };
}

/** Borne-off checkers lie in fives, to be counted at a glance. @type {(geometry: Geometry, side: Side, index: number) => Spot} */
function traySlot({ trays, upright, home, nearward }, side, index) {
  const { x, y, width, height } = trays[side];
  const along = (index + Math.floor(index / 5) * 0.4 + 0.9) / 16.6 - 0.5;
  if (upright) return { x: x + along * width * (home === "right" ? -1 : 1), y };
  return { x, y: y + along * height * nearward * (side === "near" ? -1 : 1) };
}

/** @type {(geometry: Geometry, owner: Side | null) => Spot} */
export function cubeSpot({ bar, nearward }, owner) {
  const end = (bar.height / 2 - CUBE / 2 - 6) * nearward;
  return { x: bar.x, y: bar.y + (owner ? { near: end, far: -end }[owner] : 0) };
}

/** A row of dice in the middle of a half. @type {(geometry: Geometry, half: Spot, count: number) => Box[]} */
export function diceRow({ die }, { x, y }, count) {
  const size = Math.min(die, (HALF - 50) / count - DICE_GAP);
  return Array.from({ length: count }, (_, index) => ({
    x: x + (index - (count - 1) / 2) * (size + DICE_GAP),
    y,
    width: size,
    height: size,
  }));
}

/** @type {(geometry: Geometry, control: Control, diceCount: number, owner: Side | null) => Box} */
export function controlBox(geometry, control, diceCount, owner) {
  const { halves, bar, die } = geometry;
  switch (control) {
    case "dice": {
      const [first] = diceRow(geometry, halves.right, diceCount);
      const width = 2 * (halves.right.x - first.x) + first.width + 40;
      return { ...halves.right, width, height: first.height + 32 };
    }
    case "cube":
      return { ...cubeSpot(geometry, owner), width: 1.8 * POINT, height: 1.8 * POINT };
    case "offer":
      return { ...halves.right, width: 1.9 * die, height: 1.9 * die };
    case "drop":
      return { ...halves.left, width: 3.2 * POINT, height: 1.3 * die };
    case "beaver":
      return { ...bar, width: 3 * POINT, height: 1.3 * die };
  }
}

/** The size of the word that hangs from the dice. @param {Geometry} geometry */
export const tagSize = ({ scale }) => Math.max(24, 12 / scale);

/** @type {(box: Box, spot: Spot, margin?: number) => boolean} */
export function contains(box, { x, y }, margin = 0) {
  return (
    Math.abs(x - box.x) <= box.width / 2 + margin && Math.abs(y - box.y) <= box.height / 2 + margin
  );
}

/** A point answers along its whole column, rim included: far more than its checkers cover. @type {(geometry: Geometry, spot: Spot) => Target} */
export function placeAt(geometry, spot) {
  const { bar, rim, trays, home, nearward } = geometry;
  if (contains(trays.near, spot, 12)) return { kind: "point", point: OFF };
  if (!contains({ ...bar, width: bar.width + 2 * HALF + 12, height: bar.height + 2 * rim }, spot)) {
    return { kind: "edge" };
  }
  const offset = (spot.x - bar.x) * (home === "right" ? 1 : -1);
  if (Math.abs(offset) <= bar.width / 2) return { kind: "point", point: BAR };
  const columns = Math.min(5, Math.floor((Math.abs(offset) - bar.width / 2) / POINT));
  const fromBar = Math.sign(offset) * (columns + 0.5);
  return { kind: "point", point: (spot.y - bar.y) * nearward > 0 ? 6.5 - fromBar : 18.5 + fromBar };
}
