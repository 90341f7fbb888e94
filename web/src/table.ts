// One game in play: whose turn it is, what the solver is asked, and what is said about it.

import { type Address, format, lineOf, parse } from "./address";
import { Board } from "./board";
import { button, byId, capital, pause, refill, swatchButton } from "./dom";
import { Engine } from "./engine";
import { GAMES } from "./games";
import type { Outlook, Scene, Step, Swatch } from "./protocol";
import { meaningOf, showFormula, showMoves } from "./story";

const MAX_BUTTONS = 12;
const HINTS: Record<Outlook, string> = {
  won: "wins",
  drawn: "draws",
  lost: "is as good as any: no move wins against perfect play",
  unproved: "looks best, but is unproved",
};
const REPLIES: Record<Outlook, string> = {
  won: "Your opponent, the solver, can force a win from here.",
  drawn: "With perfect play this is a draw.",
  lost: "You can win from here.",
  unproved: "That was too hard to solve in time, so the solver's move is unproved.",
};

const count = new Intl.NumberFormat("en", { notation: "compact", compactDisplay: "long" });

export class Table {
  address = parse("");
  scene?: Scene;
  /** One worker answers at once, about rules and pictures. The other may be deep in a search. */
  readonly rules = new Engine(0);
  private readonly solver = new Engine(64, (nodes) => {
    byId("progress").textContent = `${count.format(nodes)} positions`;
  });
  private readonly board = new Board(() => this.say(`There is no move there. ${this.how()}`));
  /** Counts the changes of position, so that work on an older one can see that it is not wanted. */
  private epoch = 0;
  private outlooks: (Outlook | null | undefined)[] = [];
  private isPaused = false;
  private brush?: string;

  constructor(private readonly onChange: () => void) {}

  say(text: string) {
    byId("note").textContent = text;
  }

  /** Starts from another position. If that cannot be read, the old board stays, greyed out. */
  async open(address: Address): Promise<void> {
    this.interrupt();
    [this.address, this.outlooks, this.isPaused, this.brush] = [address, [], false, undefined];
    byId("verdict").textContent = "";
    let problem = "";
    try {
      this.scene = await this.rules.ask("scene", lineOf(address), []);
    } catch (error) {
      if (address.moves.length > 0) {
        await this.open({ ...address, moves: [] });
        return this.say("The moves in this link cannot be played, so the game starts afresh.");
      }
      [this.scene, problem] = [undefined, error instanceof Error ? error.message : String(error)];
    }
    if (problem && !address.text?.trim()) {
      problem = `Type a ${address.isProof ? "formula" : "position"}, or try an example.`;
    }
    byId("problem").textContent = capital(problem || (this.scene?.warnings.join("\n") ?? ""));
    for (const id of ["stage", "formula", "record"]) byId(id).inert = !this.scene;
    if (this.scene) this.board.draw(this.scene, true);
    this.settle();
  }

  /** Goes to another point of the same game. A single move further on is played out in view. */
  async go(moves: string[], outlook?: Outlook | null) {
    const epoch = this.interrupt();
    const address = { ...this.address, moves };
    const scene = await this.rules.ask("scene", lineOf(address), []);
    const { chosen, forced = [] } = scene.turns.at(-1) ?? {};
    if (moves.length > this.address.moves.length) {
      this.outlooks[moves.length - 1] = outlook;
      const trail = forced.length > 0 ? [chosen, ...forced].map((step) => step?.spot) : [];
      await this.board.walk(trail, this.isUnderWay(scene), () => epoch === this.epoch);
      if (epoch !== this.epoch) return;
    }
    [this.address, this.scene] = [address, scene];
    this.board.draw(scene, moves.length === 0);
    if (outlook && this.address.side !== "none" && !scene.winner) this.say(REPLIES[outlook]);
    this.settle();
  }

  /** Goes on from the same position, after a change of sides or of what is marked. */
  resume(change: Partial<Address> = {}) {
    [this.address, this.isPaused, this.brush] = [{ ...this.address, ...change }, false, undefined];
    if (this.scene) void this.go(this.address.moves);
  }

  /** The number of moves that an undo leaves: it takes back the person's last, and any replies. */
  undone() {
    const isOwn = (player: string) => this.address.side === "none" || this.isPerson(player);
    return (this.scene?.turns.findLastIndex(({ player }) => player && isOwn(player)) ?? -1) - 1;
  }

  undo() {
    this.isPaused = this.address.side === "none";
    void this.go(this.address.moves.slice(0, this.undone()));
  }

  stop() {
    this.interrupt();
    this.isPaused = true;
    this.settle();
    this.say("The search is stopped.");
  }

  async hint() {
    const step = await this.search(this.solver.ask("hint", lineOf(this.address)));
    const spots = this.board.spotsOf(step.move);
    this.board.mark("hinted", spots);
    this.board.follow(spots);
    const verdict = step.outlook ? HINTS[step.outlook] : "is the proof's move";
    const meaning = meaningOf(step, this.address.game);
    this.say(`${step.move}${meaning ? ` (${meaning})` : ""} ${verdict}.`);
    this.showChoices(button("Play the hint", () => this.play(step), "primary"));
  }

  /** Lets taps colour the board, until the game is resumed. */
  paint(brushes: Swatch[], brush = brushes[0]?.name) {
    this.interrupt();
    if (!this.scene || !brush) return;
    this.brush = brush;
    this.settle();
    this.say("Click or tap one place at a time.");
    const pots = brushes.map((swatch) => {
      const pot = swatchButton(swatch, () => this.paint(brushes, swatch.name));
      pot.ariaPressed = String(swatch.name === brush);
      return pot;
    });
    refill(byId("choices"), [...pots, button("Done", () => this.resume(), "primary")]);
    this.board.offer(this.scene.spots, async ({ name }) => {
      const text = await this.rules.ask("painted", lineOf(this.address), name, brush);
      const address = { ...this.address, text, moves: [] };
      [this.scene, this.address] = [await this.rules.ask("scene", lineOf(address), []), address];
      this.board.draw(this.scene, false);
      this.paint(brushes, brush);
    });
  }

  /** Drops whatever was being worked out or offered. */
  private interrupt() {
    this.solver.stop();
    this.board.clear();
    this.say("");
    byId("search").hidden = true;
    byId("stage").ariaBusy = "true";
    byId<HTMLButtonElement>("hint").disabled = true;
    return ++this.epoch;
  }

  private how() {
    return this.address.isProof || this.brush ? "" : GAMES[this.address.game].how;
  }

  private isPerson(player: string) {
    const { side } = this.address;
    return side === "both" || side === (player === this.scene?.players[0] ? "first" : "second");
  }

  /** Until a person has moved, the board is shown whole. */
  private isUnderWay({ turns }: Scene) {
    return (
      this.address.side === "none" || turns.some(({ player }) => player && this.isPerson(player))
    );
  }

  private play({ move, outlook }: Step, isReply = false) {
    // A button stays up while its move is played out, and must not make a second.
    if (byId("stage").ariaBusy === "true" && !isReply) return;
    this.isPaused = false;
    void this.go([...this.address.moves, move], isReply ? outlook : undefined);
  }

  private async search<T>(answer: Promise<T>) {
    byId("progress").textContent = "";
    byId("search").hidden = false;
    return answer.finally(() => {
      byId("search").hidden = true;
    });
  }

  /** Shows the position, and hands the turn to whoever has it. */
  private settle() {
    const { scene, board, address } = this;
    history.replaceState(null, "", format(address));
    this.onChange();
    byId("board").classList.toggle("painting", Boolean(this.brush));
    byId("status").textContent = this.status();
    if (!scene) return refill(byId("choices"), []);
    showFormula(scene, board);
    showMoves(scene, this.outlooks, address.game);
    const isOpen = Boolean(scene.toMove && (this.isPaused || this.isPerson(scene.toMove)));
    byId("stage").ariaBusy = String(!isOpen && !scene.winner && !this.brush);
    byId<HTMLButtonElement>("hint").disabled = !isOpen || Boolean(this.brush);
    if (this.brush) return;

    const { chosen, forced = [] } = scene.turns.at(-1) ?? {};
    const last = board.named([(forced.at(-1) ?? chosen)?.spot]);
    const offered = isOpen ? board.named(scene.choices.map(({ spot }) => spot)) : [];
    board.mark("trail", []);
    board.mark("last", last);
    board.mark("offered", offered);
    board.follow(offered.length > 0 ? offered : last, this.isUnderWay(scene));
    if (isOpen) {
      const spots = scene.spots.filter(({ moves }) => moves.length > 0);
      board.offer(spots, (spot) =>
        board.choose(spot, (move) => this.play({ move, meaning: null })),
      );
      this.showChoices();
      if (!byId("note").textContent && !this.isUnderWay(scene)) this.say(this.how());
    } else refill(byId("choices"), scene.winner ? this.rematches() : []);
    if (!this.isPaused) void this.think(scene, isOpen);
  }

  /** One side of every position loses to the solver, so the other is offered too. */
  private rematches() {
    const { address } = this;
    const again = button("Play again", () => void this.go([]), "primary");
    if (address.side !== "first" && address.side !== "second") return [again];
    const side = address.side === "first" ? "second" : "first";
    return [again, button("Swap sides", () => void this.open({ ...address, side, moves: [] }))];
  }

  private status() {
    const { scene, address } = this;
    if (!scene) return "No board";
    if (this.brush) return "Pick a colour, and paint";
    const isDuel = address.side === "first" || address.side === "second";
    if (scene.winner) {
      const isOwn = isDuel && this.isPerson(scene.winner);
      return isOwn ? `You win as ${capital(scene.winner)}` : `${capital(scene.winner)} wins`;
    }
    const mover = scene.toMove ?? "";
    return isDuel && this.isPerson(mover)
      ? `Your move as ${capital(mover)}`
      : `${capital(mover)} to move`;
  }

  private showChoices(...more: HTMLElement[]) {
    const { scene, address } = this;
    if (!scene) return;
    // The pixels of a very fine grid are too small to have spots.
    const steps = scene.spots.length === 0 || address.game === "qbf" ? scene.moves : scene.choices;
    const buttons = steps.slice(0, MAX_BUTTONS).map((step) => {
      const choice = button(
        meaningOf(step, address.game) ?? step.move,
        () => this.play(step),
        "choice",
      );
      choice.onmouseenter = choice.onfocus = () =>
        this.board.mark("pointed", this.board.named([step.spot]));
      choice.onmouseleave = choice.onblur = () => this.board.mark("pointed", []);
      return choice;
    });
    if (this.isPaused) buttons.push(button("Continue", () => this.resume(), "primary"));
    else if (address.isProof && steps.length === 0) {
      this.say(byId("note").textContent || "No move here says more about the formula.");
      buttons.push(button("Watch the ending", () => this.resume({ side: "none" })));
    }
    refill(byId("choices"), [...buttons, ...more]);
  }

  /** Asks the solver what is still to be known here. */
  private async think(scene: Scene, isOpen: boolean) {
    const [line, epoch] = [lineOf(this.address), this.epoch];
    if (this.address.isProof && !byId("verdict").textContent) {
      const winner = await this.search(this.solver.ask("winner", line));
      const [truth, player] =
        winner === "exists" ? ["true", scene.players[0]] : ["false", scene.players[1]];
      byId("verdict").textContent = winner
        ? `The formula is ${truth}, so ${capital(player)} wins with perfect play.`
        : "The formula is too hard to decide in a few seconds.";
    }
    if (scene.winner) return;
    if (!isOpen) {
      // An instant reply would hide the person's own move.
      const [step] = await Promise.all([this.search(this.solver.ask("hint", line)), pause(450)]);
      if (epoch === this.epoch) this.play(step, true);
    } else if (byId<HTMLInputElement>("marks").checked) {
      const moves = await this.search(this.solver.ask("winningMoves", line));
      if (!moves) return this.say("The winning moves are too hard to find in a few seconds.");
      const marked = await this.rules.ask("scene", line, moves);
      if (epoch !== this.epoch) return;
      this.scene = marked;
      this.board.draw(marked, false);
      const some = moves.length === 1 ? "One move wins" : `${moves.length} moves win`;
      this.say(
        moves.length === 0 ? "No move wins against perfect play." : `${some}, marked in amber.`,
      );
    }
  }
}
