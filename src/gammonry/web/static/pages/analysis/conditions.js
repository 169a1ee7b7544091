// The controls for all but the checkers: the side on roll, dice, cube and score.

import { byId, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { withOwner } from "../../parts/editor/draft.js";

/** @import { Colour, Draft } from "../../lib/contract.js" */

const NO_CUBE = {
  cubeless: true,
  cube: 1,
  owner: null,
  doubled: false,
  crawford: false,
  jacoby: false,
  beavers: false,
  cube_limit: null,
  capped: false,
};

const throwDie = () => 1 + Math.floor(Math.random() * 6);

/** @type {(draft: Draft, control: HTMLInputElement) => Draft} */
function changed(draft, { name, value, checked, max }) {
  const number = Math.max(0, Math.trunc(Number(value)) || 0);
  switch (name) {
    case "turn":
      return { ...draft, turn: /** @type {Colour} */ (value) };
    case "decision":
      return {
        ...draft,
        doubled: value === "take",
        cubeless: draft.cubeless && value !== "take",
        dice: value === "play" ? [throwDie(), throwDie()] : null,
      };
    case "cube":
      return value === "none"
        ? { ...draft, ...NO_CUBE }
        : {
            ...draft,
            cubeless: false,
            cube: number,
            owner: number === 1 ? null : (draft.owner ?? draft.turn),
          };
    case "owner":
      return withOwner(draft, value === "centre" ? null : /** @type {Colour} */ (value));
    case "match":
      return scored({
        ...draft,
        length: number,
        points: number ? draft.points : { white: 0, black: 0 },
      });
    case "white":
    case "black":
      return scored({
        ...draft,
        points: { ...draft.points, [name]: Math.min(number, Number(max)) },
      });
    default:
      // Crawford, Jacoby, beavers and the cap are all rules about the cube.
      return { ...draft, [name]: checked, cubeless: draft.cubeless && !checked };
  }
}

/** A score with nobody 1-away ends the Crawford game. @type {(draft: Draft) => Draft} */
const scored = (draft) => ({
  ...draft,
  crawford: draft.crawford && Object.values(draft.points).includes(draft.length - 1),
});

/** @type {(draft: Draft, onEdit: (draft: Draft) => void) => { show(draft: Draft): void }} */
export function createConditions(draft, onEdit) {
  const form = byId("conditions", HTMLFormElement);
  const faces = [...byId("faces").querySelectorAll("button")];
  /** The first die, while the second is awaited. @type {number | null} */
  let first = null;

  function drawFaces() {
    for (const face of faces) {
      const value = Number(face.value);
      face.ariaPressed = String(first ? first === value : Boolean(draft.dice?.includes(value)));
      face.classList.toggle("first", first === value);
    }
  }

  /** @param {number} value */
  function enterDie(value) {
    if (first) onEdit({ ...draft, dice: [first, value], doubled: false });
    else first = value;
    drawFaces();
  }

  for (const face of faces) face.addEventListener("click", () => enterDie(Number(face.value)));
  byId("faces").addEventListener(
    "keydown",
    ({ key }) => /^[1-6]$/.test(key) && enterDie(Number(key)),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    // A number field is empty for a moment while it is being retyped.
    if (control.type !== "number" || control.value) onEdit(changed(draft, control));
  });

  return {
    show(next) {
      draft = next;
      first = null;
      const { turn, dice, doubled, cube, owner, length, points, crawford, jacoby, beavers } = draft;
      const decision = dice ? "play" : doubled ? "take" : "double";
      const values = {
        turn,
        decision,
        cube: draft.cubeless ? "none" : cube,
        owner: owner ?? "centre",
        match: length,
        ...points,
        crawford,
        jacoby,
        beavers,
        capped: Boolean(draft.capped),
      };
      byId("cap").hidden = !draft.cube_limit;
      setText(byId("cap-text"), gettext("Capped at %(limit)s", { limit: draft.cube_limit ?? "" }));
      for (const [name, value] of Object.entries(values)) {
        const control = form[name];
        if (typeof value === "boolean") control.checked = value;
        else if (control.value !== String(value)) control.value = String(value);
      }
      form.dataset.for = length ? "match" : "money";
      drawFaces();
    },
  };
}
