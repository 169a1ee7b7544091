// What the server and the page say to each other. The page knows no rules: all that it may show
// or offer is spelled out here, from the viewer's side of the table.

/**
 * `near` is the viewer, drawn at the bottom. Each event and each state is a whole picture from one
 * side of the table, and its own `colours` say which.
 *
 * Against the computer the viewer never changes. With two people at one device, an event is seen
 * by whoever did it (`by` is always `near`), and a state by whoever must act; between games, by
 * whoever acted last. So the board turns round wherever `colours.near` differs from the picture
 * before, and no checker has moved in that turn. To follow one player across events, as a move
 * list's columns do, go by colour: `event.colours[event.by]`, and that colour's side in the state
 * for a name.
 */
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

export interface Terms {
  /** 0 is money play, or one game with `single_game`. */
  length: number;
  single_game: boolean;
  /** These three are only for length 0, and only with the cube. */
  jacoby: boolean;
  beavers: boolean;
  cube_limit: number | null;
  /** No game is worth more than the cube limit. */
  capped?: boolean;
  /** Without it nobody may double, there is no Crawford game, and no cube should be drawn. */
  cube: boolean;
  /** The person enters every throw, the opening one and the computer's too: see `enter_dice`. */
  dice_by_hand: boolean;
}

export type Level = "beginner" | "medium" | "hard" | "expert";

/**
 * All that is chosen to start a match. A field left out is as for a 7-point match as White against
 * Expert, except `cube`, which then follows the level: see `Start.levels`.
 */
export interface Setup extends Terms {
  /** "person" is two people at one device. */
  opponent: "computer" | "person";
  /** Used against the computer only: its level, and the person's colour. */
  level: Level;
  colour: Colour;
  /**
   * Used for two people only. Each is at most `Start.longest_name` code points and is kept exactly,
   * so it must be shown as plain text. A blank one plays as "White" or "Black".
   */
  names: Record<Colour, string>;
}

/** Play on from a position. The ID gives the terms, and `side` is the person's. */
export type FromPosition = { id: string; side: "mover" | "opponent" } & Partial<
  Pick<Setup, "opponent" | "level" | "colour" | "names" | "cube" | "dice_by_hand">
>;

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
  /** Points to go: "5a", "1a", "pc" or "∞"; "won" for the winner of the match. */
  away: Pair<string>;
  crawford: boolean;
}

/** Why a match was lost by someone who did not give it up. */
export type Lapse = "time" | "absence" | "award" | "withdrawal" | "removal";

export interface GameEnd {
  winner: Side;
  points: number;
  result: Result;
  how: "borne off" | "dropped" | "resigned" | "forfeited";
  cube: number;
  match_over: boolean;
}

/** A stored action. Sequence numbers start at 1 and rise, with gaps where a play was undone. */
export type MatchEvent = {
  seq: number;
  /** Counted from 1. */
  game: number;
  by: Side;
  colours: Pair<Colour>;
  /** The table after the action. When it ends a game, still that game's checkers and cube. */
  table: Table;
  end: GameEnd | null;
} & (
  | { kind: "opening"; dice: Pair<number> } // `by` starts, and plays both numbers
  | { kind: "set up"; dice: Dice | null; xgid: string } // a game begins here, with `by` on roll
  | { kind: "forfeit"; cause: "given up" | Lapse } // `by` loses the match, and any game in progress
  | { kind: "roll"; dice: Dice }
  | {
      kind: "play";
      dice: Dice;
      /** The checkers that the steps start from. */
      before: Checkers;
      /** In playing order. */
      steps: Step[];
      text: string;
      /**
       * The server made it for a person (`auto_forced`, `auto_bear_off`), so it has not been seen:
       * act it out like an opponent's. It comes in the same update as its roll.
       */
      automatic: boolean;
    }
  /** A double that opens a match from a position has the ID with that double pending. */
  | { kind: "double" | "take" | "drop" | "beaver"; value: number; xgid?: string }
  | { kind: "resign" | "accept" | "decline"; result: Result }
);

export interface MatchState {
  /** The last stored action's number; 0 before the first. */
  seq: number;
  terms: Terms;
  /** Post it to play again. */
  setup: Setup;
  /** "You" and "Computer", or the two people's, with their colours if they are the same. Users' text: never markup. */
  names: Pair<string>;
  colours: Pair<Colour>;
  table: Table;
  waiting: Waiting;
  /** Who ended the match before its end. */
  given_up: Side | null;
  may_resign: boolean;
  /** What resigning each result would cost. Null unless `may_resign`. */
  resign_points: Record<Result, number> | null;
  /** Against the computer, once the person has made a play in a game that is not yet over. */
  may_undo: boolean;
  /** The last dice entered by hand can be taken back: no person has chosen anything since. */
  may_retract: boolean;
  /**
   * This game, or the one just ended, had an undo, a hint, the tutor or a set-up position. Its
   * result stays out of statistics. A hint or a stop makes it so at once, with no update.
   */
  practice: boolean;
  /**
   * With dice by hand: a `roll` with `dice` is wanted now, for the opening or for `waiting.by`.
   * On the computer's turn this becomes true, in an update of its own with the same `seq`, once the
   * computer has chosen not to double.
   */
  enter_dice: boolean;
  /** Between games and after the match, the last decision of the game just ended. Empty in a match between people until it is over. */
  xgid: string;
  /** The viewer has no seat, and looks over White's shoulder. */
  watching: boolean;
  /** The page keeps here the last that it heard of a match between people. */
  duel?: Duel;
}

/** What a match between two people, each at their own device, has besides. Times are in seconds. */
export interface Duel {
  /** As the message is sent. If `running`, the awaited side spends `delay` and then its reserve. */
  clock: { reserves: Pair<number>; delay: number; running: boolean } | null;
  /**
   * Who must act. Before the first game, and with a clock before each, a `roll` says "ready": the
   * first makes the other side awaited, and the second throws.
   */
  awaited: Side | null;
  /** How long until the match can be claimed from the awaited side, if no clock is running. */
  claim_in: number | null;
  /** The database is not answering, and no time passes. */
  stalled: boolean;
  /** Why `given_up` lost, if not by choice. */
  lapse: Lapse | null;
  connected: Pair<boolean>;
  spectators: number;
  rematch_by: Side | null;
  /** The next match's ID, once both have asked. */
  rematch: string | null;
}

export interface ChatLine {
  number: number;
  by: Side;
  /** Users' text: never markup. */
  text: string;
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
      /** Not doubling, the double taken (or beavered, where that is right), and the double passed. */
      lines: [Line, Line, Line];
      /** Such as "Double, take" or "Too good to double, pass". */
      verdict: string;
      /** What the viewer should do, if they have been doubled. */
      answer: "take" | "pass" | "beaver" | null;
      chances: Pair<Chances>;
    }
  | { kind: "position"; ply: number; line: Line; chances: Pair<Chances> }; // no decision to make

/** A decision that the tutor has stopped. Nothing has been played. */
export interface Stop {
  /** The moment before the choice. */
  xgid: string;
  mark: "?!" | "?" | "??";
  loss: string;
  /** Such as "missed double" or "wrong pass"; null for a play. */
  cube_error: string | null;
  /** For the cube there are no steps, and the text is such as "no double" or "pass". */
  played: Reading;
  best: Reading;
}

/** docs/dice.md describes it. `secret` is null, and `throws` empty, until the match is over. */
export interface DiceRecord {
  version: 1;
  commitment: string;
  seeds: Record<Colour, string | null>;
  sealed: boolean;
  secret: string | null;
  throws: (
    | { seq: number; kind: "opening" | "roll" | "replayed"; dice: string }
    | { seq: number; kind: "undo"; back_to: number }
  )[];
}

export type EngineStatus = "warming up" | "ready" | "failed";

export type ServerMessage =
  /**
   * On connecting, the events after `?after=N`; later, each new one once it is stored. First forget
   * any event numbered above `keep`: it was undone. An undo is no event, so the page's list is
   * always the game as it stands, and after an undo it ends before the play that was taken back.
   */
  | { type: "update"; keep: number; events: MatchEvent[]; state: MatchState; duel?: Duel }
  /** Between people, when something has changed that is no action. */
  | { type: "duel"; duel: Duel }
  /** To the players only: all lines on connecting, and then each new one. */
  | { type: "chat"; lines: ChatLine[] }
  | { type: "engine"; status: EngineStatus; reason: string | null }
  /** A quick answer may come first, with `final` false. */
  | { type: "hint"; id: number; final: boolean; hint: Hint }
  /** In place of an update, for the action that would have been number `seq`. */
  | { type: "tutor"; seq: number; stop: Stop }
  /** Before the answer to an action: why the tutor judges nothing for now, or null once it does. */
  | { type: "tutor-silent"; reason: string | null }
  /** Nothing changed. `id` is set where a hint was refused. */
  | { type: "refused"; reason: string; id: number | null };

export type Action =
  | { kind: "roll" | "double" | "take" | "drop" | "beaver" | "accept" | "decline" }
  /** Dice by hand. For the opening, White's die and then Black's; a tie is refused. */
  | { kind: "roll"; dice: Dice }
  /**
   * Back to the person's last play that was not automatic, with its dice; again for the one before.
   * The rolls already seen then come again in the same order, unless dice are entered by hand.
   */
  | { kind: "undo" }
  /** Takes back the last dice entered by hand, and what followed them. It is told as an undo is. */
  | { kind: "retract" }
  /** Gives up the match, or ends a money session. */
  | { kind: "forfeit" }
  | { kind: "play"; steps: { from: number; to: number }[] }
  | { kind: "resign"; result: Result };

export type ClientMessage =
  /** `seq` is the number that the action will have: the state's, plus one. `insist` passes the tutor. */
  | { type: "act"; seq: number; action: Action; insist?: boolean }
  /** `seq` is the state's. A new hint cancels this socket's last one. */
  | { type: "hint"; id: number; seq: number; ply: number }
  | { type: "cancel"; id: number }
  /** These are for the players of a match between people. */
  | { type: "say"; text: string }
  | { type: "claim" | "rematch" };

export interface Settings {
  home: "right" | "left";
  taps: "move" | "select";
  pips: boolean;
  point_numbers: boolean;
  theme: "system" | "light" | "dark";
  mwc: boolean;
  /**
   * When the server rolls for a person: never, when no double is possible, or always (so that one
   * can never double). This and the next two apply from the next action on.
   */
  auto_advance: "off" | "no_double" | "always";
  /** The server makes a person's only legal play, and passes a turn that has none. */
  auto_forced: boolean;
  /** The server bears off for a person once all their checkers are home and contact is over. */
  auto_bear_off: boolean;
  /** The least error that the tutor stops. While it is on, nobody who may double is rolled for. */
  tutor: "off" | "inaccuracy" | "mistake" | "blunder";
  /** The rest are the page's own affair: the server only keeps them. */
  speed: "slow" | "normal" | "fast";
  sounds: boolean;
  /** The offer of the guide is over: it was followed, or a match was started. */
  guide_offered: boolean;
}

/** A match to resume, seen as its state would be. */
export interface Unfinished {
  id: string;
  setup: Setup;
  names: Pair<string>;
  colours: Pair<Colour>;
  table: Table;
  /** How many games have begun. */
  game: number;
  /** The time of its last action, in ISO 8601 with an offset. */
  played_at: string;
}

/** Typed notation as a whole legal play. */
export interface Reading {
  /** In playing order: a path through the step graph. */
  steps: Step[];
  /** As the move list would write it. */
  text: string;
}

/**
 * The JSON in the page's `<script type="application/json" id="start">`.
 *
 * GET    /                         the unfinished match last played, or a board ready to start one
 * GET    /?new=LEVEL               a board ready to start one, whatever is unfinished
 * GET    /matches/ID               that match
 * GET    /stats                    the statistics page
 * POST   /api/matches              Partial<Setup> or FromPosition -> { id }; errors are { detail }
 * GET    /api/matches              -> Unfinished[], the 20 last played, latest first
 * DELETE /api/matches/ID           takes it off that list, and keeps its actions; 204, no body
 * POST   /api/matches/ID/notation  { seq, text } -> Reading, and nothing is played. `seq` is the
 *                                  state's. A 422's `detail` says in one line why the text is
 *                                  unreadable, illegal or ambiguous
 * GET    /api/matches/ID/dice      -> DiceRecord, or null for dice that cannot be checked
 * PUT    /api/matches/ID/dice/seed { seed }, before the socket is opened; 204, or 409 if too late
 * POST   /api/matches/ID/personal-link  -> { url, qr }, to carry on at another device
 * PATCH  /api/settings             Partial<Settings> -> Settings
 * WS     /api/matches/ID/socket    ?after=N; ClientMessage and ServerMessage
 * GET    /api/engine               { status, reason }
 */
export interface Start {
  match_id: string | null;
  /** The match's table, or the opening position. */
  table: Table;
  /** The table's. */
  colours: Pair<Colour>;
  settings: Settings;
  /** What was chosen last time, to offer again. */
  setup: Setup;
  /** Weakest first, each with whether the cube is on unless the player says otherwise. */
  levels: { level: Level; cube: boolean }[];
  longest_name: number;
  longest_match: number;
  /** Sentences to show, such as that a damaged setting is back at its default. Each comes once. */
  notices: string[];
  engine: EngineStatus;
  version: string;
  /** The match is between two people, each at their own device. */
  apart: boolean;
  watching: boolean;
  /** Of the link by which a spectator came. */
  watch_token: string | null;
}
