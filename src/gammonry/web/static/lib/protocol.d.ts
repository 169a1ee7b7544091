import type { Side, Step } from "./contract.js";

export type { Colour, Dice, Edge, Settings, Side, Step } from "./contract.js";
export type Pair<T> = Record<Side, T>;

/** Analysis arrives as the text to show, so that the page and the terminal round alike. */
export interface Line {
  label: string;
  equity: string;
  /** Empty on the best line. */
  gap: string;
  mark: "" | "?!" | "?" | "??";
  /** Match-winning chance, such as "53.21%"; null outside a match. */
  mwc: string | null;
}

export interface Chances {
  win: string;
  gammon: string;
  backgammon: string;
}

export interface Candidate extends Line {
  rank: number;
  ply: number;
  /** In playing order: a path through the step graph. */
  steps: Step[];
  chances: Pair<Chances>;
}

export type Hint =
  | { kind: "plays"; ply: number; candidates: Candidate[] }
  | {
      kind: "cube";
      ply: number;
      /** Whose equities the lines give. */
      doubler: Side;
      /** Not doubling, the double taken (or beavered, where that is right), and the double passed. */
      lines: Line[];
      /** Such as "Double, take" or "Too good to double, pass". */
      verdict: string;
      /** What the viewer should do, if they have been doubled. */
      answer: "take" | "pass" | "beaver" | null;
      chances: Pair<Chances>;
    }
  | { kind: "position"; ply: number; line: Line; chances: Pair<Chances> }; // no decision to make
