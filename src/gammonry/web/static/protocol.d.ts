// What the server and the page say to each other. The page knows no rules: all that it may show
// or offer is spelled out here, from the viewer's side of the table.

/** `near` is the viewer, drawn at the bottom. */
export type Side = "near" | "far";
export type Pair<T> = Record<Side, T>;
export type Colour = "white" | "black";
export type Dice = [number, number];
export type Result = "single" | "gammon" | "backgammon";

/** 26 counts a side, in that side's own numbering: 0 is off, 1 to 24 the points, 25 the bar. */
export type Checkers = Pair<number[]>;

/** One die's move, in the mover's numbering. */
export interface Step {
  from: number;
  to: number;
  hit: boolean;
}

export interface Edge extends Step {
  die: number;
  /** Index of the node that this step leads to. */
  node: number;
}

/**
 * The legal steps of one roll: for each node, its edges. Node 0 is the untouched roll, and a node
 * without edges is a complete play. Every edge begins some legal whole play.
 */
export type StepGraph = Edge[][];

export interface Cube {
  value: number;
  owner: Side | null;
}

/** Length 0 is money play, or one game with `single_game`. Only those take the last three. */
export interface Terms {
  length: number;
  single_game: boolean;
  jacoby: boolean;
  beavers: boolean;
  cube_limit: number | null;
}

/** What the table is waiting for. `by` is the side that must act. */
export type Waiting =
  | { for: "opening" } // the viewer's `roll` starts the next game
  | { for: "roll"; by: Side; may_double: boolean }
  | { for: "play"; by: Side; dice: Dice; graph: StepGraph | null } // a graph for `near` only
  | { for: "take"; by: Side; value: number; may_beaver: boolean } // the value on offer
  | { for: "accept"; by: Side; result: Result; points: number } // an offer to resign
  | { for: "nothing"; winner: Side };

/** The table as it is drawn. */
export interface Table {
  checkers: Checkers;
  pips: Pair<number>;
  cube: Cube;
  points: Pair<number>;
  /** Points to go: "5a", "1a", "pc" or "∞". */
  away: Pair<string>;
  crawford: boolean;
}

export interface GameEnd {
  winner: Side;
  points: number;
  result: Result;
  how: "borne off" | "dropped" | "resigned";
  cube: number;
  match_over: boolean;
}

/** A stored action. Sequence numbers start at 1. */
export type MatchEvent = {
  seq: number;
  /** Counted from 1. */
  game: number;
  by: Side;
  /** The table after the action. When it ends a game, still that game's checkers and cube. */
  table: Table;
  end: GameEnd | null;
} & (
  | { kind: "opening"; dice: Pair<number> } // `by` starts, and plays both numbers
  | { kind: "roll"; dice: Dice }
  | { kind: "play"; dice: Dice; steps: Step[]; text: string } // steps in playing order
  | { kind: "double" | "take" | "drop" | "beaver"; value: number }
  | { kind: "resign" | "accept" | "decline"; result: Result }
);

export interface MatchState {
  /** The last stored action's number; 0 before the first. */
  seq: number;
  terms: Terms;
  names: Pair<string>;
  colours: Pair<Colour>;
  table: Table;
  waiting: Waiting;
  may_resign: boolean;
  /** Null between games. */
  xgid: string | null;
}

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
      /** "No double", "Double, Take" and "Double, Pass". */
      lines: [Line, Line, Line];
      /** Such as "Double, take" or "Too good to double, pass". */
      verdict: string;
      chances: Pair<Chances>;
    }
  | { kind: "position"; ply: number; line: Line; chances: Pair<Chances> }; // no decision to make

export type EngineStatus = "warming up" | "ready" | "failed";

export type ServerMessage =
  /** On connecting, the events after `?after=N`; later, each new one once it is stored. */
  | { type: "update"; events: MatchEvent[]; state: MatchState }
  | { type: "engine"; status: EngineStatus; reason: string | null }
  /** A quick answer may come first, with `final` false. */
  | { type: "hint"; id: number; final: boolean; hint: Hint }
  /** Nothing changed. `id` is set where a hint was refused. */
  | { type: "refused"; reason: string; id: number | null };

export type Action =
  | { kind: "roll" | "double" | "take" | "drop" | "beaver" | "accept" | "decline" }
  | { kind: "play"; steps: { from: number; to: number }[] }
  | { kind: "resign"; result: Result };

export type ClientMessage =
  /** `seq` is the number that the action will have: the state's, plus one. */
  | { type: "act"; seq: number; action: Action }
  /** `seq` is the state's. A new hint cancels this socket's last one. */
  | { type: "hint"; id: number; seq: number; ply: number }
  | { type: "cancel"; id: number };

export interface Settings {
  home: "right" | "left";
  taps: "move" | "select";
  pips: boolean;
  point_numbers: boolean;
  theme: "system" | "light" | "dark";
  mwc: boolean;
}

/**
 * The JSON in the page's `<script type="application/json" id="start">`.
 *
 * GET   /                          the newest unfinished match, or a board ready to start one
 * GET   /matches/ID                that match
 * POST  /api/matches               Partial<Terms> -> { id }; errors are { detail: string }
 * PATCH /api/settings              Partial<Settings> -> Settings
 * WS    /api/matches/ID/socket     ?after=N; ClientMessage and ServerMessage
 * GET   /api/engine                { status, reason }
 */
export interface Start {
  match_id: string | null;
  /** The match's table, or the opening position. */
  table: Table;
  settings: Settings;
  engine: EngineStatus;
  version: string;
}
