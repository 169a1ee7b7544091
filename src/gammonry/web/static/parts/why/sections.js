// The evidence behind a why, in sections that its figures open.

import { depthLabel } from "../../lib/depths.js";
import { html } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/messages.js";
import {
  causeList,
  changeBoard,
  countsTable,
  figureTable,
  note,
  placeLink,
  takeScale,
} from "./evidence.js";
import { rollGrid } from "./grid.js";

/** @import { ChangeAnswer, Explanation } from "../../lib/contract.js" */
/** @import { OnShow } from "./evidence.js" */

/** @type {(why: Explanation, askChange: () => Promise<ChangeAnswer>, onShow?: OnShow) => Map<string, HTMLDetailsElement>} */
export function sectionsOf(why, askChange, onShow) {
  /** @type {Map<string, HTMLDetailsElement>} */
  const sections = new Map();
  /** @type {(name: string, title: string, headline: string, ...body: Node[]) => HTMLDetailsElement} */
  const add = (name, title, headline, ...body) => {
    const head = html("summary", "", html("span", "", title), html("span", "muted", headline));
    const section = html("details", "why-section", head, html("div", "why-body", ...body));
    section.dataset.evidence = name;
    sections.set(name, section);
    return section;
  };
  if (why.causes.length) {
    const measure =
      "split" in why
        ? gettext("These gaps are cubeless, at 2-ply.")
        : gettext("The gap is how clear the verdict is, at 2-ply.");
    const body = [note(measure), causeList(why.causes, onShow)];
    add("causes", gettext("Themes"), why.causes[0].label, ...body);
  }
  if ("split" in why) {
    const { split, rolls, counts } = why;
    const label = gettext("The gap at %(ply)s-ply", { ply: why.ply });
    const total = { label, detail: "", figure: split.total };
    add(
      "split",
      gettext("What makes the gap"),
      `${why.gap} (${depthLabel(why.ply)})`,
      figureTable(why.choices.map(({ label, equity }) => ({ label, detail: "", figure: equity }))),
      figureTable(split.rows, total),
      note(split.note),
    );
    if (rolls)
      add("rolls", gettext("The opponent's 36 rolls"), rolls.headline, ...rollGrid(rolls, onShow));
    const names = why.choices.map(({ label }) => label);
    const body = counts.length
      ? countsTable(names, counts)
      : note(gettext("Every count is the same."));
    add(
      "counts",
      gettext("Counts that differ"),
      String(counts.length || pgettext("counts that differ", "none")),
      body,
    );
  } else {
    const { take, market, equities } = why;
    const total = { label: gettext("Take point"), detail: "", figure: take.needed.figure };
    const body = [takeScale(take), figureTable(take.rows, total), note(take.note)];
    add("take", take.title, take.needed.figure, ...body);
    if (market) add("market", market.title, market.headline, ...rollGrid(market, onShow));
    const check = placeLink(equities.id, gettext("This position"));
    const lines = [figureTable(equities.rows), note(equities.note, " ", check)];
    add("equities", `${gettext("Equities")} (${depthLabel(why.ply)})`, equities.headline, ...lines);
  }
  if (why.change) {
    const status = note();
    status.role = "status";
    const section = add("change", why.change.title, "", status);
    // The search is slow, so it waits to be opened. After a failure, opening it again asks again.
    let isAsked = false;
    section.addEventListener("toggle", async () => {
      if (!section.open || isAsked) return;
      isAsked = true;
      status.textContent = gettext("Looking for the smallest change…");
      try {
        const { change } = await askChange();
        status.replaceWith(...(change ? changeBoard(change, onShow) : []));
      } catch (error) {
        isAsked = false;
        status.textContent = /** @type {Error} */ (error).message;
      }
    });
  }
  return sections;
}
