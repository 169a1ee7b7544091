// Turns mouse, finger and pen into the presses, drags and releases that gestures are made of.

/** @import { Input, Spot, Target } from "./types.js" */
/**
 * @typedef {object} Host
 * @property {(spot: Spot) => Target} targetAt
 * @property {(input: Input) => void} feed
 * @property {(spot: Spot) => void} follow Called for every movement, pressed or not.
 * @property {() => boolean} isOffering
 */

/** How many pixels a press may wander and still be a tap. Fingers roll as they lift. */
const SLOP = { mouse: 6, finger: 11 };

/** @type {(down: PointerEvent, now: PointerEvent) => boolean} */
export const hasWandered = (down, now) =>
  Math.hypot(now.clientX - down.clientX, now.clientY - down.clientY) >
  SLOP[now.pointerType === "mouse" ? "mouse" : "finger"];

/** Where the event happened, in board units. @type {(element: SVGSVGElement, event: MouseEvent) => Spot} */
export function spotOf(element, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
    element.getScreenCTM()?.inverse(),
  );
  return { x, y };
}

/** @type {(element: SVGSVGElement, host: Host) => void} */
export function listen(element, { targetAt, feed, follow, isOffering }) {
  /** @type {PointerEvent | null} */
  let down = null;

  /** @type {(type: "press" | "release", event: PointerEvent) => void} */
  function touch(type, event) {
    feed({ type, target: targetAt(spotOf(element, event)), time: performance.now() });
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (down && down.pointerId !== event.pointerId) return;
    follow(spotOf(element, event));
    if (!down) return;
    if (hasWandered(down, event)) feed({ type: "drag" });
  }

  element.addEventListener("pointerdown", (event) => {
    // Control-click is the Mac's right-click.
    if (down || event.button !== 0 || event.ctrlKey) return;
    down = event;
    element.setPointerCapture(event.pointerId);
    touch("press", event);
  });
  element.addEventListener("pointermove", move);
  element.addEventListener("pointerup", (event) => {
    if (down?.pointerId !== event.pointerId) return;
    move(event);
    down = null;
    touch("release", event);
  });
  for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
    element.addEventListener(type, (event) => {
      if (down?.pointerId !== event.pointerId) return;
      down = null;
      feed({ type: "cancel" });
    });
  }
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A resting finger raises this event too, and means nothing by it.
    if (!down || down.pointerType === "mouse") feed({ type: "right-click" });
  });

  /** A control marked `data-of-board` stands in for a gesture. @param {Event} event */
  const isElsewhere = (event) =>
    !event
      .composedPath()
      .some(
        (each) => each === element || (each instanceof HTMLElement && "ofBoard" in each.dataset),
      );

  /** Withdrawing a double does nothing else, wherever on the page it happens. @param {Event} event */
  function withdraw(event) {
    if (isOffering()) {
      event.preventDefault();
      event.stopPropagation();
    }
    feed({ type: "escape" });
  }
  document.addEventListener("keydown", (event) => event.key === "Escape" && withdraw(event), true);
  for (const type of ["click", "contextmenu"]) {
    document.addEventListener(
      type,
      (event) => isOffering() && isElsewhere(event) && withdraw(event),
      true,
    );
  }
}
