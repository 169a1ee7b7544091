// The dialog in which a pattern is set up: the analysis board's editor, beside a list of constraints.

import { byId, html, plainButton } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { createEditor } from "../../parts/editor/editor.js";
import { drawn, edited, nameOf, PLACES, read, SIGNS, written } from "./constraints.js";

/** @import { Constraint } from "./constraints.js" */

const dialog = byId("pattern", HTMLDialogElement);
const tools = byId("tools", HTMLFormElement);
const adding = byId("add", HTMLSelectElement);
/** @type {Constraint[]} */
let constraints = [];

const editor = createEditor(
  byId("editor"),
  drawn(constraints),
  { home: dialog.dataset.home === "left" ? "left" : "right" },
  { tools, speech: byId("spoken"), onEdit: (draft) => show(edited(constraints, draft)) },
);

/** @type {(label: string, options: string[][], value: string, onPick: (value: string) => void) => HTMLElement} */
function picker(label, options, value, onPick) {
  const select = html("select", "text", ...options.map(([word, text]) => new Option(text, word)));
  Object.assign(select, { ariaLabel: label, value });
  select.addEventListener("change", () => {
    onPick(select.value);
    editor.show(drawn(constraints));
  });
  return select;
}

/** @param {Constraint} constraint */
function row(constraint) {
  const name = nameOf(constraint);
  const counts = Array.from({ length: 16 }, (_, count) => [`${count}`, `${count}`]);
  const remove = plainButton("button bare small", "×", () => {
    show(constraints.filter((each) => each !== constraint));
    adding.focus();
  });
  remove.ariaLabel = gettext("Remove %(place)s", { place: name });
  return html(
    "li",
    "",
    html("span", "", name),
    picker(
      gettext("%(place)s has", { place: name }),
      Object.entries(SIGNS),
      constraint.sign,
      (sign) => {
        constraint.sign = sign;
      },
    ),
    picker(
      gettext("Checkers on %(place)s", { place: name }),
      counts,
      `${constraint.count}`,
      (count) => {
        constraint.count = Number(count);
      },
    ),
    remove,
  );
}

/** @param {Constraint[]} next */
function show(next) {
  constraints = next;
  editor.show(drawn(constraints));
  byId("constraints").replaceChildren(...constraints.map(row));
}

adding.append(...PLACES.map((place, index) => new Option(nameOf(place), `${index}`)));
adding.addEventListener("change", () => {
  show([...constraints, { ...PLACES[Number(adding.value)], sign: "=", count: 0 }]);
  adding.value = "";
});

/** Opens the dialog on the pattern in this form. @param {HTMLFormElement} filters */
export function setUp(filters) {
  tools.onsubmit = (event) => {
    event.preventDefault();
    filters.pattern.value = written(constraints);
    dialog.close();
    filters.requestSubmit();
  };
  dialog.showModal();
  show(read(filters.pattern.value));
}
