import type { Scene } from "../../board/types.js";
import type { Hint, Line, Pair, Side } from "../../lib/protocol.js";

/** A line of a rollout also has its standard error. */
export type Figures = Line & { error?: string };

/** What `web/hints.py` makes. The side that must decide is `near` in it. */
export type Analysis = Hint & {
  /** The choice that was made: which line it is, and what it cost whoever made it. */
  played?: { index: number } & Pick<Line, "label" | "gap" | "mark">;
  rollout?: { trials: number; clear?: boolean };
  /** Of a running rollout in a review: whether it is long enough yet to be kept. */
  kept?: boolean;
  /** Of the cube's lines, the one whose gap is the taker's loss and not the doubler's. */
  wrong_answer?: number;
  /** The most trials that a running rollout will make. */
  goal?: number;
  /** Who worked it out, where that was another program. */
  source?: string;
};

export type Depth = number | "rollout";

/** A play in notation, or "no double", "double", "take", "pass" or "beaver". */
export type Choice = string;

/** The decision that a panel is about. */
export interface Subject {
  /** Its XGID. */
  id: string;
  /** The board before the choice. Candidates are shown on it. */
  scene: Scene;
  /** As `scene` seats them. Left out, they are White and Black. */
  names?: Pair<string>;
  /** Where `scene` seats the side that must decide. Left out, it is `near`. */
  decider?: Side;
  /** The reader is the one who must decide, and is addressed as "you". */
  isYou?: boolean;
  played?: Choice;
  /** The word beside that choice, if not "played". */
  tag?: string;
  /** The depth of play within a rollout's trials. The panel fills it in. */
  rolloutPly?: number;
}

/** Calls `answer` once or more, and settles after the last. An Error's message is shown. */
export type Ask = (
  subject: Subject,
  depth: Depth,
  answer: (analysis: Analysis) => void,
  signal: AbortSignal,
) => Promise<void>;

/** What `web/positions.py` makes: a position seen by the side that must decide. */
export interface Posed {
  id: string;
  gnubg_id: string;
  decision: "play" | "double" | "take" | null;
  scene: Scene;
  /** For those who cannot see the board. */
  description: string;
}
