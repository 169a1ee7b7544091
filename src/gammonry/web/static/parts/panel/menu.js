// The menu beside any board: ways to take a position elsewhere.

import { copy } from "../../lib/clipboard.js";
import { html, plainButton, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { send } from "../../lib/request.js";
import { readPosition } from "./api.js";

/** @param {string} id */
const query = (id) => encodeURIComponent(id).replaceAll("%3A", ":").replaceAll("%3D", "=");

/** @param {string} id */
export const analysisPath = (id) => `/analysis?id=${query(id)}`;

/** @typedef {{ label: string, done: string, write: (id: string) => Promise<string> }} Copier */

/** @type {Copier[]} */
const COPIERS = [
  { label: gettext("Copy XGID"), done: gettext("Copied the XGID."), write: async (id) => id },
  {
    label: gettext("Copy GNU Backgammon ID"),
    done: gettext("Copied the GNU Backgammon ID."),
    write: async (id) => (await readPosition(id)).gnubg_id,
  },
  {
    label: gettext("Copy text for a forum"),
    done: gettext("Copied the text for a forum."),
    write: async (id) => (await send("GET", `/api/position/text?id=${query(id)}`)).text(),
  },
  {
    label: gettext("Copy link"),
    done: gettext("Copied the link."),
    write: async (id) => location.origin + analysisPath(id),
  },
];

const LINKS = [
  [gettext("Download as SVG"), "/api/position/picture"],
  [gettext("Analyse"), "/analysis"],
  [gettext("Positions like this one"), "/search", "like"],
  [gettext("Post to the feed"), "/feed/new"],
  [gettext("Add to a collection"), "/study/collect"],
];

const MARGIN = 8;

/**
 * A button that opens the menu. Put it anywhere.
 * @param {() => string | null} currentId The XGID of the board as it stands.
 * @param {{ without?: string }} [options] `without` is the path of a link to leave out.
 */
export function createPositionMenu(currentId, { without } = {}) {
  const button = plainButton("button", gettext("Position"));
  const list = Object.assign(html("div", "position-list"), { popover: "auto" });
  const said = Object.assign(html("p", "said"), { role: "status" });
  button.popoverTargetElement = list;

  /** @type {(copier: Copier, id: string) => HTMLElement} */
  function copyButton({ label, done, write }, id) {
    return plainButton("", label, async () => {
      try {
        if (await copy(await write(id))) setText(said, done);
      } catch (error) {
        setText(said, /** @type {Error} */ (error).message);
      }
    });
  }

  /** @param {string} id */
  const items = (id) => [
    ...COPIERS.map((copier) => copyButton(copier, id)),
    ...LINKS.filter(([, path]) => path !== without).map(([name, path, field = "id"]) =>
      Object.assign(html("a", path.startsWith("/api/") ? "" : "for-members", name), {
        href: `${path}?${field}=${query(id)}`,
      }),
    ),
  ];

  list.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const id = currentId();
    setText(said, id ? "" : gettext("There is no position to share just now."));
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
