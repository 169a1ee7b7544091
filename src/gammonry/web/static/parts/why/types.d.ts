// What POST /api/why answers. Every figure arrives as the text to show.

export interface Question {
  /** Any ID of the moment before the choice. */
  id: string;
  /** A play, or "no double", "double", "take", "pass" or "beaver". Left out, the best. */
  choice?: string | null;
  /** The play to compare with, if not the engine's. */
  against?: string | null;
}

/** Puts a position on the host's own board. */
export type OnShow = (position: { id: string; label: string }) => void;

export type Evidence = "split" | "rolls" | "counts" | "take" | "market" | "equities" | "change";

export interface Row {
  label: string;
  detail: string;
  figure: string;
  /** From -1 to 1. */
  bar?: number;
}

export interface Cell {
  roll: string;
  figure: string;
  /** From -1 to 1. */
  heat: number;
  ringed: boolean;
  lines: { title: string; text: string; figure: string; id: string }[];
}

/** The 21 rolls, the one that matters most first. */
export interface Rolls {
  headline: string;
  note: string;
  cells: Cell[];
}

export interface Share {
  share: number;
  figure: string;
}

export interface Take {
  title: string;
  wins: Share;
  needed: Share;
  rows: Row[];
  note: string;
}

export interface Count {
  label: string;
  cells: { figure: string; detail: string }[];
}

export interface Change {
  title: string;
  text: string;
  /** The two pictures are SVG. */
  found: { id: string; before: string; after: string } | null;
}

export interface Why {
  ply: number;
  /** The better one first. */
  choices: { label: string; equity: string; chosen: boolean }[];
  gap: string;
  summary: { text: string; opens: Evidence | null }[];
  split?: { rows: Row[]; total: string; note: string };
  rolls?: Rolls | null;
  counts?: Count[];
  take?: Take;
  market?: (Rolls & { title: string }) | null;
  equities?: { headline: string; rows: Row[]; note: string; id: string };
  change: Change | null;
}
