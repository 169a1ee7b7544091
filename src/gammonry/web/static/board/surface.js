// The board itself: frame, points, trays, point numbers and the score.

import { pgettext } from "../lib/messages.js";
import { POINT, pointBase } from "./geometry.js";
import { opposite, SIDES } from "./position.js";
import { label, layer, rect, svg } from "./svg.js";

/** @import { Scene, Side } from "../lib/contract.js" */
/** @import { Geometry } from "./types.js" */

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

/** @type {Record<string, string>} */
const AWAY_WORDS = { won: pgettext("score", "won"), pc: pgettext("post-Crawford score", "pc") };

/** @param {string} away */
const awayText = (away) => AWAY_WORDS[away] ?? away;

export function createSurface() {
  const frame = layer("surface");
  const numbers = layer("numbers");
  const scores = layer("scores");
  return {
    element: svg("g", {}, frame.element, numbers.element, scores.element),
    /** @type {(geometry: Geometry, scene: Scene, numbered: boolean) => void} */
    draw(geometry, { mover, table }, numbered) {
      frame.draw(geometry, () => frameAndPoints(geometry));
      numbers.draw([geometry, mover, numbered], () =>
        numbered ? POINTS.map((point) => pointNumber(geometry, point, mover)) : [],
      );
      scores.draw([geometry, table.away], () =>
        SIDES.map((side) =>
          label(
            geometry.scores[side],
            geometry.rim * 0.86,
            `score ${side}`,
            awayText(table.away[side]),
          ),
        ),
      );
    },
  };
}

/** @param {Geometry} geometry */
function frameAndPoints(geometry) {
  const { width, height, halves, trays } = geometry;
  return [
    rect({ x: width / 2, y: height / 2, width, height }, 22, "frame"),
    rect(halves.left, 6, "field left"),
    rect(halves.right, 6, "field right"),
    ...POINTS.map((point) => triangle(geometry, point)),
    ...SIDES.map((side) => rect(trays[side], 10, `tray ${side}`)),
  ];
}

/** A point's outline, with a softened tip. @type {(geometry: Geometry, point: number) => string} */
function pointPath(geometry, point) {
  const { x, y, inward } = pointBase(geometry, point);
  const base = POINT / 2 - 3;
  const neck = y + inward * (geometry.reach - 12);
  const tip = y + inward * (geometry.reach + 6);
  return `M${x - base} ${y}L${x - 3.5} ${neck}Q${x} ${tip} ${x + 3.5} ${neck}L${x + base} ${y}Z`;
}

/** @type {(geometry: Geometry, point: number) => SVGElement} */
function triangle(geometry, point) {
  const shade = point % 2 ? "odd" : "even";
  return svg("path", {
    class: `point ${shade}`,
    "data-point": point,
    d: pointPath(geometry, point),
  });
}

/** @type {(geometry: Geometry, point: number, mover: Side) => SVGElement} */
function pointNumber(geometry, point, mover) {
  const { x, y, inward } = pointBase(geometry, point);
  const spot = { x, y: y - (inward * geometry.rim) / 2 };
  const size = Math.max(19, Math.min(10 / geometry.scale, geometry.rim * 0.7));
  return label(spot, size, "number", String(mover === "near" ? point : opposite(point)));
}
