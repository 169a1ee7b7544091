// The cube, at rest or on offer, and the zones that answer a double.

import { gettext } from "../lib/messages.js";
import { CUBE, controlBox, cubeSpot } from "./geometry.js";
import { liveControls } from "./gestures.js";
import { label, layer, place, rect, square, svg } from "./svg.js";

/** @import { Scene } from "../lib/contract.js" */
/** @import { Control, Geometry, Gestures } from "./types.js" */

/** @type {[Control, string][]} */
const ZONES = [
  ["drop", gettext("Pass")],
  ["beaver", gettext("Beaver")],
];

export function createCube() {
  const cube = layer("cube");
  const zones = layer("zones");
  return {
    element: svg("g", {}, zones.element, cube.element),
    /** @type {(geometry: Geometry, scene: Scene, state: Gestures, glide: boolean) => void} */
    draw(geometry, { table, offer }, state, glide) {
      const { value, owner } = table.cube;
      const offered = state.offering ? 2 * value : offer;
      const controls = state.sent ? [] : liveControls(state);
      const word = controls.includes("offer")
        ? state.offering
          ? gettext("Double")
          : gettext("Take")
        : "";

      cube.draw([offered ?? value, word], () => cubeFace(offered ?? value, word));
      cube.element.classList.toggle("large", offered !== undefined);
      cube.element.classList.toggle("dead", table.crawford);
      if (offered === undefined) {
        place(cube.element, cubeSpot(geometry, owner), 1, glide);
      } else {
        const box = controlBox(geometry, "offer", 0, owner);
        place(cube.element, box, box.width / CUBE, glide);
      }

      const shown = ZONES.filter(([control]) => controls.includes(control));
      zones.draw([geometry, shown], () =>
        shown.map(([control, text]) => zone(geometry, control, text)),
      );
    },
  };
}

/** With a word, the cube has a halo and says what touching it does. @type {(value: number, word: string) => SVGElement[]} */
function cubeFace(value, word) {
  const digits = String(value);
  const size = Math.min(word ? 42 : 46, 104 / digits.length);
  const body = [
    rect(square(CUBE, 3), 15, "shadow"),
    rect(square(CUBE), 15, "body"),
    label({ x: 0, y: word ? -8 : 0 }, size, "value", digits),
  ];
  if (!word) return body;
  return [rect(square(CUBE + 16), 22, "halo"), ...body, label({ x: 0, y: 24 }, 14, "word", word)];
}

/** @type {(geometry: Geometry, control: Control, text: string) => SVGElement} */
function zone(geometry, control, text) {
  const box = controlBox(geometry, control, 0, null);
  return svg(
    "g",
    { class: `zone ${control}` },
    rect(box, box.height * 0.24, "body"),
    label(box, box.height * 0.36, "word", text),
  );
}
