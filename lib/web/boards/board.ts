import type { RulesId } from 'parlour/client';
import type { FunctionComponent } from 'preact';
import type { Contract, MoveOf, TimerName, ViewOf } from '../../engine/contract.ts';
import type { GameEvent as EventOf } from '../../engine/event.ts';
import type { LifeEvent } from '../../engine/position.ts';
import type { games } from '../../rules/games.ts';
import type { GameAnswer, GameSummary } from '../../service/answers.ts';

/** What a board is typed from: `typeof rules`, `typeof contract`, or a built-in game's id. */
export type Subject = { readonly contract: Contract } | Contract | RulesId;

type ContractOf<R extends Subject> = R extends { readonly contract: infer C extends Contract }
  ? C
  : R extends Contract
    ? R
    : Extract<(typeof games)[number]['contract'], { id: R }>;

export type Game<R extends Subject = RulesId> = R extends unknown ? GameAnswer<ContractOf<R>> : never;
export type GameEvent<R extends Subject = RulesId> = R extends unknown ? EventOf<ContractOf<R>> : never;
/** The event of one of the game's own moves or timers. */
export type MoveEvent<R extends Subject = RulesId> = Exclude<
  GameEvent<R>,
  { type: LifeEvent | Exclude<'undo', Move<R>['move']> }
>;
export type Move<R extends Subject = RulesId> = R extends unknown ? MoveOf<ContractOf<R>> : never;
export type View<R extends Subject = RulesId> = R extends unknown ? ViewOf<ContractOf<R>> : never;

/** A game under any rules, without its view. */
export type AnyGame = GameSummary;

/** A game that has a view. */
export type Started<R extends Subject = RulesId> = Game<R> & { view: View<R> };

/** Gives "You", or the name of the player in a seat. */
export type Who = (seat: number | null) => string;

/** One paragraph of "How to play". */
export type Rule = readonly [topic: string, text: string];

/** A game as it is on the screen, and the events that led there: at an open table, only the latest. A board gets no undo, and no move that was undone. */
export interface Story<R extends Subject = RulesId> {
  /** The Game as this viewer sees it. For a spectator, `game.you` is null. */
  game: Started<R>;
  /**
   * The events so far, oldest first, without moves that were undone. At an open table there are only the latest, so
   * take totals from the view.
   *
   * There they begin up to 300 events before the page opened, and a Scene's `round` is counted from there too.
   */
  events: readonly GameEvent<R>[];
}

export interface SurfaceProps<R extends Subject = RulesId> extends Story<R> {
  /**
   * Sends a legal move, or any form of an open move. With `{ anyTime: true }`, a move out of turn is sent again if
   * another got in first.
   *
   * Give that only to a move that means the same whatever came first, such as sitting out, and not to a call such as
   * Snap.
   */
  play: (move: Move<R>, options?: { anyTime?: boolean }) => void;
  /** The move that the player was advised to make, if they asked. */
  hint: Move<R> | undefined;
  /** Opens the dialog for sitting down. It is given only while the viewer could sit at an open table. */
  sit?: (seat?: number) => void;
}

export interface SceneProps<R extends Subject = RulesId> extends Story<R> {
  /** The number of the round that the last of `events` ended, from 1. */
  round: number;
  /** The player is looking back at it. */
  reopened: boolean;
  onDone: () => void;
}

export interface AsideProps<R extends Subject = RulesId> extends Story<R> {
  /** Shows the end of an earlier round again, by its number. The sandbox does not give it. */
  reopen?: (round: number) => void;
}

/** All that the app knows of one game. */
export interface Board<R extends Subject = RulesId> {
  /** Draws the table. */
  Surface: FunctionComponent<SurfaceProps<R>>;
  /** The game's picture on the home page. */
  Emblem: FunctionComponent;
  /** What the seed decides, such as "the dice". */
  chance: string;
  /** The log's line for a move or a timer, or `''` for none. `who(seat)` gives "You" or a name. */
  describeEvent(event: GameEvent<R>, who: Who, game?: AnyGame): string;
  /** Completes "Hint: …". */
  describeMove(move: Move<R>, game?: AnyGame): string;
  /**
   * The words before a timer's countdown, or `''` to leave it out.
   *
   * Without it, they are the timer's name and "in".
   */
  describeTimer?(name: TimerName<ContractOf<R>>, game: Started<R>): string | undefined;
  /**
   * What the table is doing while it awaits nobody, such as "Showdown".
   *
   * Without it, it is "Waiting".
   */
  describePause?(game: Started<R>): string | undefined;
  /**
   * The rules, as pairs of a topic and its text.
   *
   * The game may not have started. Without it, the contract's `summary` is shown.
   */
  howToPlay?(game: Game<R>): readonly Rule[] | undefined;
  /**
   * Why the game ended.
   *
   * `last` is the event that won it or brought it to a stalemate. Without it, the end quotes the log.
   */
  explainEnd?(game: Started<R>, last: GameEvent<R>, who: Who): string | undefined;
  /**
   * The view after one more event, so that others' turns play out step by step.
   *
   * Without it, the table jumps to the present.
   */
  advance?(view: View<R>, event: GameEvent<R>, known: { you: number | null; past: readonly GameEvent<R>[] }): View<R>;
  /** The view to show until the player's own move is answered, or nothing if chance has a say. */
  predict?(game: Started<R>, move: Move<R>, events: readonly GameEvent<R>[]): View<R> | null | undefined | false;
  /** False for a view from `advance` that lacks something, which is then skipped. */
  canShow?(view: View<R>): boolean;
  /** `{ Scene, recap?, follows?, viewAfter? }`: how the end of a round is shown. */
  interlude?: {
    /** Whether the event ends one. Without it, the contract's `endsRound` says. */
    follows?(event: GameEvent<R>, game?: AnyGame): boolean;
    /** Gets `events` up to the one that ended the round. Wrap it in `RoundOver`. */
    Scene: FunctionComponent<SceneProps<R>>;
    /** The view from which the events `ahead` lead to `latest`, or null to go straight there. */
    viewAfter?(latest: Game<R>, ahead: readonly GameEvent<R>[]): View<R> | null;
    /** The Scene goes by `events` alone, so it can be shown when `game` is later: on arriving, or on looking back. */
    recap?: boolean;
  };
  /** A panel beside the table. It gets `game`, `events` and `reopen(round)`. */
  Aside?: FunctionComponent<AsideProps<R>>;
  /** A panel with the result. It gets `game` and `events`. */
  Epilogue?: FunctionComponent<Story<R>>;
}

/**
 * The default export of the module that a config names as a game's `board`. What it leaves out comes from the plain board.
 *
 * @example
 * export default { Surface: ({ game }) => <Seats game={game} /> } satisfies Board<typeof hearts>;
 */
export type OwnBoard<R extends Subject = RulesId> = Pick<Board<R>, 'Surface'> &
  Partial<Omit<Board<R>, 'describeEvent'>> & {
    /** A sentence for the log, or '' for no line. */
    describeEvent?(event: MoveEvent<R>, who: Who): string;
  };
