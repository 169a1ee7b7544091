// Quiet sounds, made on the spot: wooden knocks for checkers and dice, and soft chimes for news.

/** @import { MatchEvent, Settings, Step } from "../../../lib/contract.js" */
/** @typedef {[delay: number, hertz: number, seconds: number, loudness: number]} Note */

/** Wood rings low and briefly, under a still briefer click. @type {(delay: number, hertz: number, loudness: number) => Note[]} */
const knock = (delay, hertz, loudness) => [
  [delay, hertz, 0.07, loudness],
  [delay, hertz * 2.76, 0.035, loudness / 2],
  [delay, hertz * 5.4, 0.015, loudness / 4],
];

/** @type {(...hertz: number[]) => Note[]} */
const chime = (...hertz) => hertz.map((each, index) => [index * 0.12, each, 0.7, 0.05]);

const SOUNDS = {
  step: knock(0, 330, 0.14),
  hit: [...knock(0, 330, 0.16), ...knock(0.07, 220, 0.16)],
  dice: [0, 0.05, 0.13, 0.18].flatMap((delay) => knock(delay, 760 - 900 * delay, 0.07 - delay / 5)),
  cube: chime(440, 659),
  news: chime(659, 880),
  win: chime(523, 659, 784),
  loss: chime(392, 330),
};

/** @param {Settings} settings */
export function createSounds(settings) {
  /** @type {AudioContext | null} */
  let audio = null;

  // Browsers allow sound only after a gesture. Starting it is slow, so that waits for the frame.
  function wake() {
    if (!settings.sounds || audio?.state === "running") return;
    setTimeout(() => {
      audio ??= new AudioContext();
      audio.resume();
    }, 50);
  }
  for (const type of ["pointerup", "keyup", "change"]) addEventListener(type, wake);

  /** @type {(notes: Note[], isHeard?: boolean) => void} */
  function play(notes, isHeard = !document.hidden) {
    if (!settings.sounds || audio?.state !== "running" || !isHeard) return;
    for (const [delay, frequency, seconds, loudness] of notes) {
      const start = audio.currentTime + delay;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0, start);
      volume.gain.linearRampToValueAtTime(loudness, start + 0.003);
      volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + seconds);
    }
  }

  return {
    /** @param {Step} step */
    step: ({ hit }) => play(hit ? SOUNDS.hit : SOUNDS.step),
    /** @param {MatchEvent} event */
    event({ kind }) {
      if (kind === "roll" || kind === "opening") play(SOUNDS.dice);
      if (kind === "double" || kind === "beaver" || kind === "resign") play(SOUNDS.cube);
    },
    /** It sounds in a hidden tab too, since it is for a player who is looking elsewhere. */
    news: () => play(SOUNDS.news, true),
    /** @param {boolean} happy */
    ending: (happy) => play(happy ? SOUNDS.win : SOUNDS.loss),
  };
}
