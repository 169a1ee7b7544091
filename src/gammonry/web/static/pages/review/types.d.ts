// What `web/review/sheet.py` makes. `near` is the player at the bottom.

import type { Scene } from "../../board/types.js";
import type { Line, Pair, Side, Step } from "../../lib/protocol.js";
import type { Analysis, Choice } from "../../parts/panel/types.js";

export type Grade = "" | "inaccuracy" | "mistake" | "blunder";

/** A line of the move list. */
export interface Moment {
  seq: number;
  game: number;
  by: Side;
  /** The XGID and the board before the choice. */
  id: string;
  scene: Scene;
  steps: Step[];
  text: string;
  mark: Line["mark"];
  grade: Grade;
  loss: string;
  finding: string;
  /** What the tutor stopped. The mark, the loss and `judged` are then about that. */
  attempt: string;
  luck: { equity: string; name: string } | null;
  comment: string;
  /** The player rolled where they could have doubled. If that was right, it is `quiet`. */
  roll: boolean;
  quiet: boolean;
  /** The file ends before the choice is made. */
  open: boolean;
  /** Null until the review gets here. */
  judged: { played: Choice; best: Choice; is_choice: boolean; analysis: Analysis | null } | null;
  /** The near player's afterwards, from 0 to 1. */
  chance: number | null;
  stored: { source: string; lines: StoredLine[] } | null;
}

export interface StoredLine {
  label: string;
  equity: string;
  gap: string;
  depth: string;
  played: boolean;
  steps: Step[] | null;
}

export interface Game {
  number: number;
  score: Pair<number>;
  score_after: Pair<number>;
  crawford: boolean;
  practice: boolean;
  result: string;
  pr: Pair<string>;
  moments: Moment[];
}

export interface Graph {
  title: string;
  /** In per cent of the graph, from its top left. */
  spots: { seq: number; x: number; y: number; grade: Grade; text: string }[];
  games: number[];
}

export interface Row {
  label: string;
  cells: Pair<string>;
  notes: Pair<string>;
  grade: Grade;
  meaning: string;
}

export interface Progress {
  /** Empty once there is nothing to tell. */
  text: string;
  /** From 0 to 1 while work goes on, and otherwise null. */
  share: number | null;
  /** It rises whenever a verdict changes. */
  revision: number;
  /** The fingerprint of the network that judged it all, if one did. */
  network: string | null;
}

export interface Sheet {
  names: Pair<string>;
  score: Pair<number>;
  pr: Pair<string>;
  band: Pair<string>;
  rows: Row[];
  graph: Graph;
  games: Game[];
  /** For a match without a move. */
  start: Scene;
  cubeless: boolean;
  /** What is kept of the decision at which the file stops. */
  unmade: Analysis | null;
  over: boolean;
  /** Who won and why, after a forfeit; otherwise empty. */
  outcome: string;
  progress: Progress;
}

/** What `web/review/changes.py` makes. `games` has only those whose review has changed. */
export type Changes = Pick<Sheet, "progress" | "games" | "pr" | "band" | "rows" | "unmade">;
