// Why one choice beats another: three sentences, their marks on the board, and the evidence.

import { DEEP } from "../../lib/depths.js";
import { html, plainButton } from "../../lib/dom.js";
import { gettext } from "../../lib/messages.js";
import { request } from "../../lib/request.js";
import { note } from "./evidence.js";
import { sectionsOf } from "./sections.js";

/** @import { Analysis, ChangeAnswer, Explanation, Scene, Side, WhyRequest } from "../../lib/contract.js" */
/** @import { Preview } from "../panel/preview.js" */
/** @import { Choice } from "../panel/types.js" */
/** @import { OnShow } from "./evidence.js" */
/**
 * @typedef {object} Host
 * @property {Analysis | null} [beside] The analysis that the page shows. Its verdict stands.
 * @property {{ preview: Preview, scene: Scene, by?: Side }} [board] Where to draw, and who chooses.
 * @property {boolean} [plain] Begin with a beginner's words, whatever the settings say.
 * @property {OnShow} [onShow]
 */
/** @typedef {Host & { askChange: () => Promise<ChangeAnswer> }} Asked */

const DEPTHS = [2, 3, 4];

/** What undoes the question that an element is showing. @type {WeakMap<Element, AbortController>} */
const asking = new WeakMap();

/** @type {Promise<unknown> | undefined} */
let styled;

/** @type {(analysis: Analysis) => Choice} */
export function bestOf(analysis) {
  if (analysis.kind === "plays") return analysis.candidates[0].label;
  if (analysis.kind === "position") return "no double";
  if (analysis.answer) return analysis.answer;
  return analysis.lines[0].gap ? "double" : "no double";
}

/**
 * What makes the why speak of the same two choices as the analysis, and at its depth if it can.
 * @type {(analysis: Analysis, choice?: Choice | null) => Partial<WhyRequest>}
 */
function upheld(analysis, choice) {
  const { rollout, ply } = analysis;
  if (analysis.kind === "position" || (!rollout && ply < DEPTHS[0])) return {};
  // A rollout's `ply` is the depth of play within its trials.
  const isRepeatable = !rollout && DEPTHS.includes(ply);
  const verdict = { best: bestOf(analysis), ply: isRepeatable ? ply : undefined };
  if (analysis.kind === "cube") {
    // The why makes this same search, and knows which way a tie goes.
    if (isRepeatable && ply === DEPTHS[0]) return {};
    return { ...verdict, is_clear: !isRepeatable && Boolean(analysis.played?.mark) };
  }
  const { candidates } = analysis;
  const worse = candidates.slice(1).find(({ label }) => label === choice) ?? candidates[1];
  const isClear = !isRepeatable && worse?.ply === ply && Boolean(worse.mark);
  return { ...verdict, against: worse?.label, is_clear: isClear };
}

/**
 * Fills the element, in place of whatever it held. Waiting and failure are shown there too.
 * @param {HTMLElement} element
 * @param {WhyRequest & Host} options
 */
export async function showWhy(element, { id, choice, against, ...host }) {
  clearWhy(element);
  const { beside, board } = host;
  const controller = new AbortController();
  const { signal } = controller;
  asking.set(element, controller);
  const question = { id, choice, against, ...(beside && upheld(beside, choice)) };
  const asked = { ...host, askChange: () => request("POST", "/api/why/change", question, signal) };
  const answer = request("POST", "/api/why", { ...question, with_change: false }, signal).then(
    (why) => {
      if (board && !signal.aborted) {
        const { preview, scene, by = "near" } = board;
        preview.annotate({ ...why.marks, by, checkers: scene.table.checkers });
        signal.addEventListener("abort", () => preview.annotate(null));
      }
      return host.plain || why.reads_plain ? inPlainWords(why, asked) : inFull(why, asked);
    },
    (error) => notice("alert", "fault", error.message),
  );
  await loadStyles();
  if (!signal.aborted) element.append(notice("status", "waiting", gettext("Working out why…")));
  const drawn = await answer;
  if (!signal.aborted) element.replaceChildren(drawn);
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

/** @type {(why: Explanation, host: Asked) => HTMLElement} */
function inPlainWords(why, host) {
  const more = plainButton("why-place", gettext("Tell me more"), () => {
    const full = inFull(why, host);
    plain.replaceWith(full);
    full.tabIndex = -1;
    full.focus({ preventScroll: true });
  });
  const plain = html(
    "div",
    "why",
    rival(why),
    html("p", "why-summary", why.plain),
    legend(why, host),
    more,
  );
  return plain;
}

/** @type {(why: Explanation, host: Asked) => HTMLElement} */
function inFull(why, host) {
  const sections = sectionsOf(why, host.askChange, host.onShow);
  const plan = why.plan && gettext("Your plan: %(plan)s", { plan: why.plan });
  const evidence = html(
    "details",
    "why-section why-evidence",
    html("summary", "", html("span", "", gettext("The evidence")), html("span", "muted", plan)),
    ...sections.values(),
    note(gettext("The equities are at %(ply)s-ply.", { ply: why.ply })),
  );
  const summary = why.summary.map(({ text, opens }) => {
    const section = opens && sections.get(opens);
    return section ? figure(text, section, evidence) : text;
  });
  const words = [rival(why), html("p", "why-summary", ...summary), depths(why, host.beside)];
  return html("div", "why", ...words, legend(why, host), evidence);
}

/** Introduces a play that the sentences speak of, and that nobody chose. @type {(why: Explanation) => HTMLElement | string} */
function rival(why) {
  const { label, chosen } = why.choices[1];
  if (chosen || !("split" in why)) return "";
  return note(gettext("The best play is compared with the next best, %(play)s.", { play: label }));
}

/** Names the arrows on the board. @type {(why: Explanation, host: Host) => HTMLElement | string} */
function legend({ choices, marks }, { board }) {
  if (!board || !marks.better.length) return "";
  const roles = [gettext("Better"), choices[1].chosen ? gettext("Chosen") : gettext("Worse")];
  const items = choices.map(({ label }, n) =>
    html("li", "", html("span", "why-tag", roles[n]), html("span", "why-choice", label)),
  );
  return html("ul", "why-legend", ...items);
}

/** Names both depths, if the page's figures are not the why's. @type {(why: Explanation, beside?: Analysis | null) => HTMLElement | string} */
function depths({ ply }, beside) {
  if (!beside || (!beside.rollout && beside.ply === ply)) return "";
  if (beside.rollout)
    return note(gettext("These figures are at %(ply)s-ply; the verdict is a rollout’s.", { ply }));
  return note(
    beside.ply === DEEP
      ? gettext("These figures are at %(ply)s-ply; the verdict is the deep level’s.", { ply })
      : gettext("These figures are at %(ply)s-ply; the verdict is at %(other)s-ply.", {
          ply,
          other: beside.ply,
        }),
  );
}

/** It is a link and not a button, so that it wraps with its sentence. @type {(text: string, section: HTMLDetailsElement, evidence: HTMLDetailsElement) => HTMLElement} */
function figure(text, section, evidence) {
  const link = html("a", "why-figure", text);
  link.href = "#";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    evidence.open = section.open = true;
    section.querySelector("summary")?.focus({ preventScroll: true });
    section.scrollIntoView({ block: "nearest" });
  });
  return link;
}
