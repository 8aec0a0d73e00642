// What the extension and the picture's page tell each other.
import type { Direction } from "../protocol";
import type { Position } from "./places";

export type ToPage =
  /** `subject` tells a new version of a picture, which keeps its view, from another picture. */
  | { type: "picture"; subject: string; tree: string; svg: string }
  | { type: "status"; note: string; cursor: Position | undefined }
  | { type: "empty"; note: string };

export type FromPage =
  /** The page has loaded, or wants the tree turned. */
  | { type: "draw"; direction: Direction }
  | { type: "reveal"; position: Position; definition: boolean };
