import type { Colour, Dice, Settings } from "../../lib/protocol.js";
import type { Posed } from "../panel/types.js";

/** A position being set up, which may not be possible yet. White sits at the bottom. */
export interface Draft {
  /** As `Checkers`. Those not on the board are off, whatever index 0 says. */
  checkers: Record<Colour, number[]>;
  turn: Colour;
  dice: Dice | null;
  doubled: boolean;
  cube: number;
  owner: Colour | null;
  /** 0 is money play. */
  length: number;
  points: Record<Colour, number>;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
  cube_limit: number | null;
  capped?: boolean;
  cubeless: boolean;
}

/** What the server makes of a draft: a position, or the reason that it is none. */
export interface Opened {
  draft: Draft;
  posed: Posed | null;
  fault: string | null;
}

/** A stack of one colour, in that colour's numbering. */
export interface Place {
  colour: Colour;
  point: number;
}

export interface Cell {
  /** The doubler's, then the taker's. */
  away: [number, number];
  crawford: boolean;
  /** Null where there is no double to make. The rest are then missing. */
  action: "no double" | "double, take" | "double, pass" | "too good" | null;
  verdict?: string;
  equities?: string[];
  /** Another choice loses less than an inaccuracy. */
  close?: boolean;
}

export interface Start {
  checked: Opened;
  opening: Draft;
  /** The ID in the address, and why it could not be read. */
  asked: string;
  refusal: string | null;
  settings: Settings;
}
