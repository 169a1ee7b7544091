// Names the parts of the board for a newcomer, and shows the way round it.

import { POINT, pointBase } from "../board/geometry.js";
import { label, rect, svg } from "../board/svg.js";

/** @import { Geometry, Spot } from "../board/types.js" */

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
  const home = (pointBase(geometry, 3).x + pointBase(geometry, 4).x) / 2 + POINT / 2;
  const nearRim = bar.height * 0.42;
  return [
    route(geometry),
    name({ x: home - POINT / 2 + 20, y: bar.y - nearRim * 0.62 }, "Black’s home"),
    name({ x: home, y: bar.y + nearRim }, "Your home"),
    name({ x: bar.x, y: bar.y }, "Bar"),
    name({ x: trays.near.x - size * 0.2, y: bar.y + nearRim }, "Tray"),
  ];
}

/** From the 24-point, round by the far end, and into the tray. @param {Geometry} geometry */
function route(geometry) {
  const { bar, trays } = geometry;
  const radius = bar.height * 0.14;
  const [top, bottom] = [bar.y - radius, bar.y + radius];
  const bend = pointBase(geometry, 12).x + radius + POINT * 0.8;
  const start = pointBase(geometry, 24).x;
  const tip = trays.near.x + 20;
  return svg(
    "g",
    { class: "arrow" },
    svg("path", {
      class: "shaft",
      d: `M${start} ${top - radius}Q${start} ${top} ${start - radius} ${top}H${bend}A${radius} ${radius} 0 0 0 ${bend} ${bottom}H${tip - 50}`,
    }),
    svg("path", { class: "head", d: `M${tip} ${bottom}l-54 -28v56Z` }),
  );
}
