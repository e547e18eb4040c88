import type { Result, Seat } from '../../engine/rules.ts';

/** Cards by their ids. */
export type Pile = readonly number[];

/** What carries over from hand to hand. */
export interface ScoreSheet {
  readonly target: number;
  readonly scores: readonly number[];
  /** The number of this hand, from 1. */
  readonly deal: number;
  /** The seat that was dealt the first card and was offered the upcard first. */
  readonly starter: Seat;
}

export interface Draw {
  readonly card: number;
  readonly fromPile: boolean;
}

export interface Turn extends Draw {
  readonly discarded: number;
}

export interface GinRummyState extends ScoreSheet {
  /** The front, which is drawn next, comes first. */
  readonly deck: Pile;
  /** The top card comes last. */
  readonly discard: Pile;
  readonly hands: readonly Pile[];
  /** How many players passed the first upcard. */
  readonly passes: number;
  /** The finished turns of this hand, oldest first: at most the last `TURNS_KEPT`. */
  readonly turns: readonly Turn[];
  readonly turn: Seat;
  /** This turn's draw, once it is made. */
  readonly drawn: Draw | null;
  readonly result: Result | null;
}

/** The deck lasts 29 turns, but draws from the pile can make a hand last hundreds, and the state must stay small. */
export const TURNS_KEPT = 48;

/** A turn as one seat saw it. */
export interface SeenTurn {
  readonly seat: Seat;
  /** Null for a card that the other seat drew from the deck. */
  readonly card: number | null;
  readonly fromPile: boolean;
  readonly discarded: number;
}

/** What a seat knows beyond its view. */
export interface Memory extends Pick<GinRummyState, 'scores' | 'starter' | 'passes'> {
  /** The whole pile, with its top card last. */
  readonly discards: Pile;
  readonly turns: readonly SeenTurn[];
  /** The seat's own draw, if it has yet to discard. */
  readonly drawn: Draw | null;
}

export function opponentOf(seat: Seat): Seat {
  return 1 - seat;
}

export function handOnTurn({ hands, turn }: GinRummyState): Pile {
  return hands[turn] ?? [];
}

export function phaseOf({ drawn, turns, passes }: GinRummyState): 'offer' | 'draw' | 'play' {
  if (drawn) return 'play';
  return turns.length === 0 && passes < 2 ? 'offer' : 'draw';
}

/** With no viewer, it is what a spectator knows. */
export function memoryOf(state: GinRummyState, viewer?: Seat): Memory {
  const { scores, starter, passes, discard, turn } = state;
  const turns = state.turns.map(({ card, fromPile, discarded }, index): SeenTurn => {
    const seat = (turn + state.turns.length - index) % 2;
    return { seat, card: fromPile || seat === viewer ? card : null, fromPile, discarded };
  });
  return { scores, starter, passes, discards: discard, turns, drawn: viewer === turn ? state.drawn : null };
}

/** Stored games name fields by their place here, so it cannot change while these rules keep their version. */
type Packed = [
  target: number,
  scores: readonly number[],
  deal: number,
  starter: Seat,
  deck: Pile,
  discard: Pile,
  hands: readonly Pile[],
  passes: number,
  turns: number[],
  turn: Seat,
  drawn: number | null,
  result: [Result['winner'], Result['reason']] | null,
];

/** Added to a card that came from the pile. The sum stays under 128, so a draw is stored in one byte. */
const FROM_PILE = 64;

export function pack(state: GinRummyState): Packed {
  const { target, scores, deal, starter, deck, discard, hands, passes, turn } = state;
  const turns = state.turns.flatMap((each) => [packDraw(each), each.discarded]);
  const drawn = state.drawn && packDraw(state.drawn);
  const result: Packed[11] = state.result && [state.result.winner, state.result.reason];
  return [target, scores, deal, starter, deck, discard, hands, passes, turns, turn, drawn, result];
}

export function unpack(packed: unknown): GinRummyState {
  const [target, scores, deal, starter, deck, discard, hands, passes, pairs, turn, draw, ending] = packed as Packed;
  const turns = pairs.flatMap((discarded, place) =>
    place % 2 === 1 ? [{ ...unpackDraw(pairs[place - 1] ?? 0), discarded }] : [],
  );
  const drawn = draw === null ? null : unpackDraw(draw);
  const result = ending && { winner: ending[0], reason: ending[1] };
  return { target, scores, deal, starter, deck, discard, hands, passes, turns, turn, drawn, result };
}

function packDraw({ card, fromPile }: Draw): number {
  return fromPile ? card + FROM_PILE : card;
}

function unpackDraw(packed: number): Draw {
  return { card: packed % FROM_PILE, fromPile: packed > FROM_PILE };
}
