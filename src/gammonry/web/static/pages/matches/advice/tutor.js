// The tutor has stopped a decision before it counts: retry it, see why, or go on.

import { byId, html, onClick, setText } from "../../../lib/dom.js";
import { MARKS, sceneAfter } from "../../../parts/panel/figures.js";
import { clearWhy, showWhy } from "../../../parts/why/why.js";
import { capitalised } from "../text/events.js";
import { announce, playSpeech } from "../text/speech.js";

/** @import { Scene } from "../../../board/types.js" */
/** @import { Preview } from "../../../parts/panel/preview.js" */
/** @import { Reading, Stop } from "../../../lib/protocol.js" */
/**
 * @typedef {object} Lesson
 * @property {Stop} stop
 * @property {Scene} scene The board before the choice.
 * @property {(scene: Scene, text: string) => void} show
 * @property {() => void} retry
 * @property {() => void} goOn
 */

/** @type {Record<string, string>} */
const CUBE_CHOICES = {
  "no double": "Not doubling",
  double: "Doubling",
  take: "Taking",
  pass: "Passing",
  beaver: "Beavering",
};

/** @param {Reading} choice */
const named = ({ text }) => CUBE_CHOICES[text] ?? text;

/** @type {(stop: Stop, choice: string) => string} */
const verdict = ({ mark, loss }, choice) =>
  `${choice} is ${mark === "?!" ? "an" : "a"} ${MARKS[mark]}: it loses ${loss}.`;

/** @param {Preview} preview */
export function createTutor(preview) {
  const section = byId("tutor");
  const why = byId("tutor-why");
  const buttons = { played: byId("tutor-played"), best: byId("tutor-best") };
  /** @type {Lesson | null} */
  let lesson = null;
  /** @type {"played" | "best"} */
  let shown = "played";

  function draw() {
    if (!lesson) return;
    const { stop, scene, show } = lesson;
    const { steps, text } = stop[shown];
    for (const [name, button] of Object.entries(buttons)) button.ariaPressed = `${name === shown}`;
    preview.end();
    show(
      steps.length > 0 ? sceneAfter(scene, "near", steps) : { ...scene, prompt: undefined },
      shown === "best" ? `Better: ${text}` : "Nothing counts yet: retry, see why, or go on",
    );
  }

  /** @param {"played" | "best"} choice */
  function turnTo(choice) {
    shown = choice;
    draw();
  }

  /** A second press goes back and forth between the two choices. */
  function explain() {
    if (!lesson) return;
    if (section.classList.contains("explaining"))
      return turnTo(shown === "best" ? "played" : "best");
    const { stop } = lesson;
    const { xgid, played, best } = stop;
    buttons.played.replaceChildren(html("small", "", "Yours"), capitalised(played.text));
    buttons.best.replaceChildren(html("small", "", "Better"), capitalised(best.text));
    section.classList.add("explaining");
    turnTo("best");
    announce(`Better: ${playSpeech(best.steps) || best.text}.`);
    const against = best.steps.length > 0 ? best.text : undefined;
    showWhy(why, { id: xgid, choice: played.text, against });
  }

  function close() {
    if (!lesson) return;
    lesson = null;
    if (section.contains(document.activeElement)) byId("board").focus();
    section.hidden = true;
    section.classList.remove("explaining");
    clearWhy(why);
  }

  /** @param {"retry" | "goOn"} way */
  function leave(way) {
    const next = lesson?.[way];
    close();
    next?.();
  }

  const retry = () => leave("retry");
  const goOn = () => leave("goOn");
  onClick("tutor-retry", retry);
  onClick("tutor-explain", explain);
  onClick("tutor-go-on", goOn);
  onClick("tutor-played", () => turnTo("played"));
  onClick("tutor-best", () => turnTo("best"));
  /** @type {Record<string, () => void>} */
  const keys = { r: retry, u: retry, backspace: retry, escape: retry, w: explain, g: goOn };

  return {
    close,
    /** Puts the stopped choice back on the board. */
    draw,
    isOpen: () => lesson !== null,
    /** @param {string} key */
    handlerFor: (key) => (lesson ? keys[key] : undefined),
    /** @param {Lesson} next */
    open(next) {
      const { stop } = next;
      lesson = next;
      section.dataset.mark = MARKS[stop.mark];
      setText(byId("tutor-mark"), stop.mark);
      setText(byId("tutor-verdict"), verdict(stop, named(stop.played)));
      announce(`Tutor: ${verdict(stop, playSpeech(stop.played.steps) || named(stop.played))}`);
      section.hidden = false;
      // Not a button, which a second press of Space would work before it has been read.
      section.focus();
      turnTo("played");
    },
  };
}
