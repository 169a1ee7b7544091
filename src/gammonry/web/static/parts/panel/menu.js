// The menu beside any board: ways to take a position elsewhere.

import { copy } from "../../lib/clipboard.js";
import { html, setText } from "../../lib/dom.js";
import { send } from "../../lib/request.js";
import { readPosition } from "./api.js";

/** @param {string} id */
const query = (id) => encodeURIComponent(id).replaceAll("%3A", ":").replaceAll("%3D", "=");

/** @param {string} id */
export const analysisPath = (id) => `/analysis?id=${query(id)}`;

/** @type {[string, (id: string) => Promise<string>][]} */
const COPIES = [
  ["XGID", async (id) => id],
  ["GNU Backgammon ID", async (id) => (await readPosition(id)).gnubg_id],
  [
    "text for a forum",
    async (id) => (await send("GET", `/api/position/text?id=${query(id)}`)).text(),
  ],
  ["link", async (id) => location.origin + analysisPath(id)],
];

/** @type {[string, string][]} */
const LINKS = [
  ["Download as SVG", "/api/position/picture?id="],
  ["Analyse", "/analysis?id="],
  ["Positions like this one", "/search?like="],
  ["Post to the feed", "/feed/new?id="],
  ["Add to a collection", "/study/collect?id="],
];

const MARGIN = 8;

/**
 * A button that opens the menu. Put it anywhere.
 * @param {() => string | null} currentId The XGID of the board as it stands.
 * @param {{ text?: string, without?: string[] }} [options] `without` names links to leave out.
 */
export function createPositionMenu(currentId, { text = "Position", without = [] } = {}) {
  const button = Object.assign(html("button", "button", text), { type: "button" });
  const list = Object.assign(html("div", "position-list"), { popover: "auto" });
  const said = Object.assign(html("p", "said"), { role: "status" });
  button.popoverTargetElement = list;

  /** @type {(what: string, write: (id: string) => Promise<string>, id: string) => HTMLElement} */
  function copier(what, write, id) {
    const item = Object.assign(html("button", "", `Copy ${what}`), { type: "button" });
    item.addEventListener("click", async () => {
      try {
        if (await copy(await write(id))) setText(said, `Copied the ${what}.`);
      } catch (error) {
        setText(said, /** @type {Error} */ (error).message);
      }
    });
    return item;
  }

  /** @param {string} id */
  const items = (id) => [
    ...COPIES.map(([what, write]) => copier(what, write, id)),
    ...LINKS.filter(([name]) => !without.includes(name)).map(([name, path]) =>
      Object.assign(html("a", path.startsWith("/api/") ? "" : "for-members", name), {
        href: path + query(id),
      }),
    ),
  ];

  list.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const id = currentId();
    setText(said, id ? "" : "There is no position to share just now.");
    list.replaceChildren(...(id ? items(id) : []), said);
    const { top, bottom, right } = button.getBoundingClientRect();
    const above = top > innerHeight - bottom;
    Object.assign(list.style, {
      top: above ? "auto" : `${bottom + MARGIN}px`,
      bottom: above ? `${innerHeight - top + MARGIN}px` : "auto",
      left: `max(${MARGIN}px, ${right}px - var(--width))`,
      maxHeight: `${(above ? top : innerHeight - bottom) - 2 * MARGIN}px`,
    });
  });
  return html("span", "position-menu", button, list);
}
