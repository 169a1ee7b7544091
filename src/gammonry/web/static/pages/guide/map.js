// Names the parts of the board for a newcomer, and shows the way round it.

import { POINT, pointBase } from "../../board/geometry.js";
import { label, rect, svg } from "../../board/svg.js";
import { gettext } from "../../lib/messages.js";

/** @import { Geometry, Spot } from "../../board/types.js" */

/** @param {Geometry} geometry */
export function mapMarks(geometry) {
  const { bar, trays, scale } = geometry;
  const size = Math.max(36, 11 / scale);
  /** @type {(spot: Spot, text: string) => SVGElement} */
  function name({ x, y }, text) {
    const box = { x, y, width: size * (0.54 * text.length + 1.1), height: size * 1.6 };
    return svg(
      "g",
      { class: "name" },
      rect(box, box.height / 2, "tag"),
      label(box, size, "word", text),
    );
  }
  const home = (pointBase(geometry, 3).x + pointBase(geometry, 4).x) / 2 + POINT / 4;
  // Between the tall stacks and past the short ones, the names cover no checker.
  const [above, below] = [bar.y - bar.height * 0.2, bar.y + bar.height * 0.2];
  return [
    route(geometry),
    name({ x: home, y: above }, gettext("Black’s home")),
    name({ x: home, y: below }, gettext("Your home")),
    name({ x: bar.x, y: above }, gettext("Bar")),
    name({ x: trays.near.x - size * 0.3, y: below }, gettext("Tray")),
  ];
}

/** From the 24-point, round by the far end, and into the tray. @param {Geometry} geometry */
function route(geometry) {
  const { bar, trays, die } = geometry;
  const radius = die * 0.4;
  const [top, bottom] = [bar.y - radius, bar.y + radius];
  const bend = pointBase(geometry, 12).x + radius;
  const start = pointBase(geometry, 24).x;
  const { x } = trays.near;
  const path = [
    `M${start} ${bar.y - bar.height * 0.27}V${top - radius}q0 ${radius} ${-radius} ${radius}`,
    `H${bend}A${radius} ${radius} 0 0 0 ${bend} ${bottom}`,
    `H${x - radius}q${radius} 0 ${radius} ${radius}`,
  ];
  return svg(
    "g",
    { class: "arrow" },
    svg("path", { class: "shaft", d: path.join("") }),
    svg("path", { class: "head", d: `M${x} ${bottom + radius + 50}l-30 -54h60Z` }),
  );
}
