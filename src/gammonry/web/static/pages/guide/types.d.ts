import type { Options, Scene } from "../../board/types.js";
import type { Step } from "../../lib/protocol.js";

/** A gesture caught halfway, for an illustration. */
export interface Gesture {
  selected?: number;
  offering?: boolean;
  /** Made, but not yet picked up. */
  steps?: Step[];
}

/** The JSON in an illustration's `data-figure`. */
export interface Figure {
  scene: Scene;
  gesture: Gesture;
}

/** The JSON in the sandbox's `<script id="start">`. */
export interface Sandbox extends Pick<Options, "home" | "taps"> {
  scene: Scene;
}
