// What the page asks its workers, and what they answer. `web/wasm` writes these structures.

/** A position as text. With `to`, it is reduced to that game, and the play is there. */
export interface Source {
  game: string;
  text: string;
  to?: string;
  k?: string;
}

/** Each request says all of this, so a worker can be ended at any time and nothing is lost. */
export interface Line {
  source: Source;
  moves: string[];
}

export interface Spot {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  round: boolean;
  moves: { move: string; word: string }[];
}

export interface Swatch {
  name: string;
  fill: string;
  ink: string;
}

export type Outlook = "won" | "drawn" | "lost" | "unproved";

export interface Step {
  move: string;
  meaning: string | null;
  spot?: string | null;
  outlook?: Outlook | null;
}

/** A chosen move and the forced ones after it. The first turn has only those before any choice. */
export interface Turn {
  player: string | null;
  chosen: Step | null;
  forced: Step[];
}

export interface Part {
  separator: string;
  text: string;
  value: boolean | null;
  spots: string[];
}

export interface Scene {
  svg: string;
  width: number;
  height: number;
  spots: Spot[];
  swatches: Swatch[];
  players: [string, string];
  toMove: string | null;
  winner: string | null;
  moves: Step[];
  choices: Step[];
  turns: Turn[];
  parts: Part[];
  summary: string | null;
  warnings: string[];
}

export interface Calls {
  scene(line: Line, marked: string[]): Scene;
  hint(line: Line): Step;
  winningMoves(line: Line): string[] | undefined;
  winner(line: Line): string | undefined;
  text(line: Line): string;
  painted(line: Line, spot: string, letter: string): string;
  convert(game: string, bytes: Uint8Array, extension: string): string;
  generate(name: string, parameters: Record<string, string | number>): string;
}

export type Request = { module: WebAssembly.Module; mib: number } | [keyof Calls, ...unknown[]];

/** A number is the positions searched so far. After a `crash` the worker is of no more use. */
export type Reply = number | { value: unknown } | { error: string; crash: boolean };
