// The dialog in which a pattern is set up: the analysis board's editor, beside a list of demands.

import { byId, html, setText } from "../../lib/dom.js";
import { rival } from "../../parts/editor/draft.js";
import { createEditor } from "../../parts/editor/editor.js";
import { drawn, edited, nameOf, PLACES, read, SIGNS, written } from "./constraints.js";

/** @import { Demand } from "./constraints.js" */

const dialog = byId("pattern", HTMLDialogElement);
const tools = byId("tools", HTMLFormElement);
const adding = byId("add", HTMLSelectElement);
/** @type {Demand[]} */
let demands = [];
/** @param {string} text */
const speak = (text) => setText(byId("spoken"), text);

const editor = createEditor(
  byId("editor"),
  drawn(demands),
  { home: dialog.dataset.home === "left" ? "left" : "right" },
  {
    brush: () => tools.brush.value,
    onOtherBrush() {
      tools.brush.value = rival(tools.brush.value);
      speak(`Placing ${tools.brush.value}`);
    },
    onEdit: (draft) => show(edited(demands, draft)),
    speak,
  },
);

/** @type {(label: string, options: string[][], value: string, onPick: (value: string) => void) => HTMLElement} */
function picker(label, options, value, onPick) {
  const select = html("select", "text", ...options.map(([word, text]) => new Option(text, word)));
  Object.assign(select, { ariaLabel: label, value });
  select.addEventListener("change", () => {
    onPick(select.value);
    editor.show(drawn(demands));
  });
  return select;
}

/** @param {Demand} demand */
function row(demand) {
  const name = nameOf(demand);
  const counts = Array.from({ length: 16 }, (_, count) => [`${count}`, `${count}`]);
  const remove = html("button", "button bare small", "×");
  Object.assign(remove, { type: "button", ariaLabel: `Remove ${name}` });
  remove.addEventListener("click", () => {
    show(demands.filter((each) => each !== demand));
    adding.focus();
  });
  return html(
    "li",
    "",
    html("span", "", name),
    picker(`${name} has`, Object.entries(SIGNS), demand.sign, (sign) => {
      demand.sign = sign;
    }),
    picker(`Checkers on ${name}`, counts, `${demand.count}`, (count) => {
      demand.count = Number(count);
    }),
    remove,
  );
}

/** @param {Demand[]} next */
function show(next) {
  demands = next;
  editor.show(drawn(demands));
  byId("demands").replaceChildren(...demands.map(row));
}

adding.append(...PLACES.map((place, index) => new Option(nameOf(place), `${index}`)));
adding.addEventListener("change", () => {
  show([...demands, { ...PLACES[Number(adding.value)], sign: "=", count: 0 }]);
  adding.value = "";
});

/** Opens the dialog on the pattern in this form. @param {HTMLFormElement} filters */
export function setUp(filters) {
  tools.onsubmit = (event) => {
    event.preventDefault();
    filters.pattern.value = written(demands);
    dialog.close();
    filters.requestSubmit();
  };
  dialog.showModal();
  show(read(filters.pattern.value));
}
