// An illustration: the board's own drawing, with nothing listening to it.

import { createDrawing } from "../../board/drawing.js";
import { layOut } from "../../board/geometry.js";
import { AT_REST, prompted } from "../../board/gestures.js";
import { layer } from "../../board/svg.js";
import { carry } from "../../board/turn.js";
import { mapMarks } from "./map.js";

/** @import { Gestures } from "../../board/types.js" */
/** @import { GuideFigure } from "../../lib/contract.js" */

/** @type {(figure: GuideFigure) => Gestures} */
function stateOf({ scene, gesture: { steps = [], ...held } }) {
  const state = prompted(AT_REST, scene.prompt ?? null, 0);
  const turn = steps.reduce((soFar, { from, to }) => soFar && carry(soFar, from, to), state.turn);
  return { ...state, ...held, turn };
}

/** @param {HTMLElement} host */
export function drawFigure(host) {
  /** @type {GuideFigure} */
  const figure = JSON.parse(host.dataset.figure ?? "");
  const { scene } = figure;
  const state = stateOf(figure);
  const drawing = createDrawing();
  const map = layer("map");
  // The host carries the description.
  drawing.element.setAttribute("aria-hidden", "true");
  drawing.element.append(map.element);
  host.append(drawing.element);

  function draw() {
    // The words say "right" and give point numbers, whatever the reader's settings are.
    const geometry = layOut(host.clientWidth || 1, host.clientHeight || 1, "right");
    drawing.draw({ geometry, scene, state, pointer: null, numbered: true, glide: false });
    if ("map" in host.dataset) map.draw(geometry, () => mapMarks(geometry));
  }
  draw();
  new ResizeObserver(draw).observe(host);
}
