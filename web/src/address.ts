// The state of the page, which is all in its address, so that a link shares it.

import { type GameName, gamesOf } from "./games";
import type { Line } from "./protocol";

/** Who the person plays. The first two stand for the game's players, in the library's order. */
export const SIDES = ["first", "second", "both", "none"] as const;
export type Side = (typeof SIDES)[number];

export interface Address {
  isProof: boolean;
  game: GameName;
  /** The position, or in a proof the formula. Without it, the first example is meant. */
  text?: string;
  /** The reach of a formula's Atropos board. */
  k: string;
  side: Side;
  /** The chosen moves, without the forced ones. */
  moves: string[];
}

export function parse(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  const isProof = !fields.has("play");
  const name = fields.get(isProof ? "proof" : "play");
  return {
    isProof,
    game: gamesOf(isProof).find((game) => game === name) ?? (isProof ? "atropos" : "paintbucket"),
    text: fields.get(isProof ? "formula" : "position") ?? undefined,
    k: fields.get("k") === "1" ? "1" : "2",
    side: SIDES.find((side) => side === fields.get("side")) ?? (isProof ? "second" : "first"),
    moves: fields.get("moves")?.match(/\S+/g) ?? [],
  };
}

export function format({ isProof, game, text = "", k, side, moves }: Address): string {
  const fields = new URLSearchParams(
    isProof ? { proof: game, formula: text, side } : { play: game, position: text, side },
  );
  if (isProof && game === "atropos") fields.set("k", k);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  return `#${fields}`;
}

export function lineOf({ isProof, game, text = "", k, moves }: Address): Line {
  const reduced = { game: "qbf", text, to: game, k: game === "atropos" ? k : undefined };
  return { source: isProof ? reduced : { game, text }, moves };
}
