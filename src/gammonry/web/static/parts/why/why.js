// Why one choice beats another: a summary whose every figure opens to its evidence.

import { html } from "../../lib/dom.js";
import { gettext, pgettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { changeBoard, countsTable, figureTable, note, placeLink, takeScale } from "./evidence.js";
import { rollGrid } from "./grid.js";

/** @import { Analysis, Explanation, WhyRequest } from "../../lib/contract.js" */
/** @import { OnShow } from "./evidence.js" */

const DEPTHS = [2, 3, 4];

/** @type {WeakMap<Element, AbortController>} */
const asking = new WeakMap();

/** @type {Promise<unknown> | undefined} */
let styled;

/**
 * Fills the element, in place of whatever it held. Waiting and failure are shown there too.
 * @param {HTMLElement} element
 * @param {WhyRequest & { onShow?: OnShow, beside?: Analysis | null }} options `beside` is the analysis that the page shows.
 */
export async function showWhy(element, { id, choice, against, onShow, beside }) {
  clearWhy(element);
  const controller = new AbortController();
  asking.set(element, controller);
  // A rollout's `ply` is the depth of play within its trials.
  const ply = beside && !beside.rollout && DEPTHS.includes(beside.ply) ? beside.ply : undefined;
  const question = { id, choice, against, ply };
  const answer = request("POST", "/api/why", question, controller.signal).then(
    (why) => draw(why, onShow, beside),
    (error) => notice("alert", "fault", error.message),
  );
  await loadStyles();
  if (!controller.signal.aborted)
    element.append(notice("status", "waiting", gettext("Working out why…")));
  const drawn = await answer;
  if (!controller.signal.aborted) element.replaceChildren(drawn);
}

/** @param {HTMLElement} element */
export function clearWhy(element) {
  asking.get(element)?.abort();
  element.replaceChildren();
}

function loadStyles() {
  styled ??= new Promise((done) => {
    const link = html("link", "");
    link.rel = "stylesheet";
    link.href = new URL("why.css", import.meta.url).href;
    link.onload = link.onerror = done;
    document.head.append(link);
  });
  return styled;
}

/** @type {(role: string, kind: string, text: string) => HTMLElement} */
function notice(role, kind, text) {
  const element = html("p", `why why-notice ${kind}`, text);
  element.role = role;
  return element;
}

/** @type {(why: Explanation, beside?: Analysis | null) => string} */
function depthText({ ply, choices }, beside) {
  if (!beside?.rollout) return gettext("The equities are at %(ply)s-ply.", { ply });
  return beside.played && choices[0].chosen === Boolean(beside.played.gap)
    ? gettext("At %(ply)s-ply the other choice is ahead. Trust the rollout over these figures.", {
        ply,
      })
    : gettext("These figures are at %(ply)s-ply, unlike the rollout.", { ply });
}

/** @type {(why: Explanation, onShow?: OnShow, beside?: Analysis | null) => HTMLElement} */
function draw(why, onShow, beside) {
  const sections = sectionsOf(why, onShow);
  const summary = why.summary.map(({ text, opens }) => {
    const section = opens && sections.get(opens);
    return section ? figure(text, section) : text;
  });
  const choices = why.choices.map(({ label, equity, chosen }) =>
    html(
      "li",
      "",
      html("span", "why-choice", label),
      chosen ? html("span", "why-tag", gettext("Chosen")) : "",
      html("span", "why-equity", equity),
    ),
  );
  const list = html("ol", "why-choices", ...choices);
  const depth = html("p", "why-note why-depth", depthText(why, beside));
  const words = html("p", "why-summary", ...summary);
  return html("div", "why", list, depth, words, ...sections.values());
}

/** It is a link and not a button, so that it wraps with its sentence. @type {(text: string, section: HTMLDetailsElement) => HTMLElement} */
function figure(text, section) {
  const link = html("a", "why-figure", text);
  link.href = "#";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    section.open = true;
    section.querySelector("summary")?.focus({ preventScroll: true });
    section.scrollIntoView({ block: "nearest" });
  });
  return link;
}

/** @type {(why: Explanation, onShow?: OnShow) => Map<string, HTMLDetailsElement>} */
function sectionsOf(why, onShow) {
  /** @type {Map<string, HTMLDetailsElement>} */
  const sections = new Map();
  /** @type {(name: string, title: string, headline: string, ...body: Node[]) => void} */
  const add = (name, title, headline, ...body) => {
    const head = html("summary", "", html("span", "", title), html("span", "muted", headline));
    const section = html("details", "why-section", head, html("div", "why-body", ...body));
    section.dataset.evidence = name;
    section.open = !sections.size;
    sections.set(name, section);
  };
  if ("split" in why) {
    const { split, rolls, counts } = why;
    const label = gettext("The gap at %(ply)s-ply", { ply: why.ply });
    const total = { label, detail: "", figure: split.total };
    add(
      "split",
      gettext("What makes the gap"),
      why.gap,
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
    add("equities", gettext("Equities"), equities.headline, ...lines);
  }
  if (why.change) add("change", why.change.title, "", ...changeBoard(why.change, onShow));
  return sections;
}
