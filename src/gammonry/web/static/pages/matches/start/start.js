// The card that starts a match.

import { byId, onClick, onSubmit, setText } from "../../../lib/dom.js";
import { unlessBusy } from "../../../lib/double-click.js";
import { gettext } from "../../../lib/messages.js";
import { request } from "../../../lib/request.js";
import { chooseLength, faultIn, field, readSetup, usualCube, writeSetup } from "./setup.js";

/** @import { Level, PlayPage, Setup } from "../../../lib/contract.js" */

/** @type {Record<Level, string>} */
const LEVELS = {
  beginner: gettext("Still learning. A good first opponent."),
  medium: gettext("A casual player, who misses things."),
  hard: gettext("A strong club player. Few slips."),
  expert: gettext("World class, and it answers at once."),
  deep: gettext("Full strength. It rolls out close decisions."),
};

const ASKED_LEVEL = new URLSearchParams(location.search).get("new");

/** @type {(setup: Setup, isMoney: boolean) => string} */
function startLabel({ single_game, length }, isMoney) {
  if (single_game) return gettext("Play a single game");
  if (isMoney) return gettext("Play for money");
  return length ? gettext("Play to %(length)s", { length }) : gettext("Play a match");
}

/** The last choice, unless the address asks for a single game at some level. @type {(start: PlayPage) => Setup} */
function firstOffer({ setup, levels }) {
  const asked = levels.find(({ level }) => level === ASKED_LEVEL);
  if (!asked) return setup;
  const plain = {
    jacoby: false,
    beavers: false,
    cube_limit: null,
    dice_by_hand: false,
    nackgammon: false,
  };
  return { ...setup, ...plain, ...asked, opponent: "computer", length: 0, single_game: true };
}

/**
 * @param {PlayPage} start
 * @param {(setup: Setup) => Promise<void>} begin
 * @param {(setup: Setup) => void} onChoice
 */
export function createStart(start, begin, onChoice) {
  const card = byId("start-card");
  const form = byId("terms", HTMLFormElement);
  const button = byId("begin", HTMLButtonElement);
  const fault = byId("start-fault");
  const offer = firstOffer(start);
  let cubeIsChosen = offer.cube !== usualCube(offer, start.levels);

  function describe() {
    if (!cubeIsChosen) field("cube").checked = usualCube(readSetup(), start.levels);
    const setup = readSetup();
    const { single_game, opponent, cube, dice_by_hand } = setup;
    const isMoney = field("length").value === "money";
    byId("against-computer").hidden = opponent !== "computer";
    byId("two-people").hidden = opponent !== "person";
    byId("stakes", HTMLFieldSetElement).disabled = !cube || !(single_game || isMoney);
    setText(byId("about-level"), LEVELS[setup.level]);
    const unusual = [
      setup.nackgammon && gettext("Nackgammon"),
      !cube && gettext("no cube"),
      dice_by_hand && gettext("dice by hand"),
    ].filter(Boolean);
    setText(byId("options-chosen"), unusual.map((text) => ` · ${text}`).join(""));
    setText(button, startLabel(setup, isMoney));
    setText(fault, "");
    form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    onChoice(setup);
  }

  /** A match, or the choice of one, takes the place of a first visit's question. */
  const endQuestion = () => document.getElementById("question")?.remove();

  function close() {
    endQuestion();
    if (card.hidden) return;
    card.hidden = true;
    byId("board").focus();
  }

  /** @type {(name: string, text: string) => void} */
  function showFault(name, text) {
    setText(fault, text);
    field(name).closest("details")?.setAttribute("open", "");
    field(name).ariaInvalid = "true";
    field(name).focus();
  }

  function endGuideOffer() {
    if (start.settings.guide_offered) return;
    start.settings.guide_offered = true;
    // If this is not saved, the only harm is a second offer.
    request("PATCH", "/api/settings", { guide_offered: true }).catch(() => {});
  }

  form.addEventListener("input", ({ target }) => {
    const name = target instanceof HTMLInputElement && target.name;
    if (name === "cube") cubeIsChosen = true;
    if (name === "length") field("other_length").value = "";
    if (name === "other_length") chooseLength(field(name).value.trim());
    describe();
  });
  onSubmit(form, () => {
    const setup = readSetup();
    const wrong = faultIn(setup, start);
    if (wrong) return showFault(wrong.name, wrong.text);
    // A name that is too long, and out of sight, must not stop a game against the computer.
    const names = setup.opponent === "person" ? setup.names : offer.names;
    unlessBusy(form, async () => {
      await begin({ ...setup, names });
      offer.names = names;
      endGuideOffer();
    }).catch((error) => setText(fault, error.message));
  });
  byId("guide-offer").querySelector("a")?.addEventListener("click", endGuideOffer);
  onClick("stay", close);
  writeSetup(offer);

  return {
    close,
    isOpen: () => !card.hidden,
    /** @param {Setup} setup */
    offer(setup) {
      cubeIsChosen = false;
      writeSetup(setup);
      describe();
    },
    /** @param {"none" | "live" | "finished"} behind The match on the board. */
    open(behind) {
      endQuestion();
      byId("stay").hidden = behind === "none";
      byId("leaving").hidden = behind !== "live";
      describe();
      card.hidden = false;
      // The guide itself leads to a game at Beginner.
      byId("guide-offer").hidden = start.settings.guide_offered || ASKED_LEVEL === "beginner";
      if (behind !== "none") byId(behind === "live" ? "stay" : "begin").focus();
    },
  };
}
