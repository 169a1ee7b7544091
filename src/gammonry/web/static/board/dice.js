// The dice, and the halo that says when they are waiting for a tap.

import { pgettext } from "../lib/messages.js";
import { controlBox, diceRow, tagSize } from "./geometry.js";
import { liveControls } from "./gestures.js";
import { animate, label, layer, place, rect, square, svg } from "./svg.js";
import { isComplete, liveDice } from "./turn.js";

/** @import { Colour, Scene, ThrownDice } from "../lib/contract.js" */
/** @import { Box, Geometry, Gestures, Turn } from "./types.js" */
/** @typedef {{ id: string, value: number, colour: Colour, spent: boolean, box: Box }} Die */

/** Each face's pips, as cells of a three by three grid. Face 0 is a die not yet rolled. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const TUMBLE = [
  { transform: "translateY(36px) rotate(-120deg) scale(0.5)", opacity: 0 },
  { transform: "rotate(8deg) scale(1.06)", opacity: 1, offset: 0.7 },
  { transform: "none" },
];

export function createDice() {
  const halo = layer("dice-halo");
  const group = svg("g", { class: "dice" });
  const tag = layer("dice-tag");
  /** @type {Map<string, SVGGElement>} */
  const drawn = new Map();

  /** @type {(die: Die, glide: boolean) => SVGGElement} */
  function add({ id, value, colour }, glide) {
    const face = dieFace(value);
    const element = svg("g", { class: `die ${colour}`, "data-value": value }, face);
    drawn.set(id, element);
    group.append(element);
    if (glide && value > 0) animate(face, TUMBLE, 280);
    return element;
  }

  return {
    element: svg("g", {}, halo.element, group, tag.element),
    /** @type {(geometry: Geometry, scene: Scene, state: Gestures, glide: boolean) => void} */
    draw(geometry, scene, state, glide) {
      const toRoll = state.prompt?.for === "roll" && liveControls(state).includes("dice");
      const dice = [
        ...(scene.thrown ? thrownDice(geometry, scene.thrown, state.turn) : []),
        ...(toRoll ? blankDice(geometry, scene.colours.near) : []),
      ];
      for (const [id, element] of drawn) {
        if (dice.some((die) => die.id === id)) continue;
        element.remove();
        drawn.delete(id);
      }
      for (const die of dice) {
        const element = drawn.get(die.id) ?? add(die, glide);
        element.classList.toggle("spent", die.spent);
        place(element, die.box, die.box.width / 100, glide);
      }

      const toPickUp = state.turn !== null && isComplete(state.turn);
      const word = state.sent
        ? ""
        : (toRoll && pgettext("on the dice", "Roll")) ||
          (toPickUp && pgettext("on the dice", "Done")) ||
          "";
      const box = controlBox(geometry, "dice", state.turn?.dice.length ?? 2, null);
      halo.draw([box, word], () => (word ? [rect(box, box.height * 0.26, "halo")] : []));
      tag.draw([box, word], () => (word ? diceTag(geometry, box, word) : []));
    },
  };
}

/** @type {(geometry: Geometry, thrown: ThrownDice, turn: Turn | null) => Die[]} */
function thrownDice(geometry, { by, faces, split, spent = false }, turn) {
  const { left, right } = geometry.halves;
  const rolled = faces.map((face) => face.value);
  const doubles = rolled[0] === rolled[1];
  const values = turn?.dice ?? (doubles ? [...rolled, ...rolled] : rolled);
  const live = turn && liveDice(turn);
  const boxes = split
    ? [left, right].flatMap((half) => diceRow(geometry, half, 1))
    : diceRow(geometry, by === "near" ? right : left, values.length);
  return values.map((value, index) => {
    const { colour } = faces[rolled.indexOf(value)];
    const id = `${colour} ${value} ${doubles ? index : ""}`;
    return { id, value, colour, spent: live ? !live[index] : spent, box: boxes[index] };
  });
}

/** @type {(geometry: Geometry, colour: Colour) => Die[]} */
function blankDice(geometry, colour) {
  return diceRow(geometry, geometry.halves.right, 2).map((box, index) => ({
    id: `${colour} blank ${index}`,
    value: 0,
    colour,
    spent: false,
    box,
  }));
}

/** @param {number} value */
function dieFace(value) {
  const pips = PIPS[value].map((cell) =>
    svg("circle", {
      class: "pip",
      r: 9,
      cx: ((cell % 3) - 1) * 25,
      cy: (Math.floor(cell / 3) - 1) * 25,
    }),
  );
  const marks = value ? pips : [label({ x: 0, y: 0 }, 56, "unrolled", "?")];
  return svg("g", {}, rect(square(100, 5), 22, "shadow"), rect(square(100), 22, "body"), ...marks);
}

/** @type {(geometry: Geometry, box: Box, word: string) => SVGElement[]} */
function diceTag(geometry, box, word) {
  const size = tagSize(geometry);
  const tag = {
    x: box.x,
    y: box.y + box.height / 2 + size * 0.2,
    width: size * Math.max(4, 0.6 * word.length + 1),
    height: size * 1.55,
  };
  return [rect(tag, tag.height / 2, "tag"), label(tag, size, "word", word)];
}
