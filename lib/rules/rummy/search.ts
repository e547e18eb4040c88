import { shuffle, type Random } from '../../engine/random.ts';
import { CARD_IDS, idsOf, without } from '../cards.ts';
import { bitOf, Model, type Layout } from './model.ts';
import type { RummySight } from './plain.ts';
import { playOut } from './playout.ts';
import { opponentOf } from './table.ts';
import type { RummyMove } from './turn.ts';

/** The budget of a decision, shared among its moves. The stalemate rule bounds each playout. */
const PLAYOUTS = 1500;

/** Deals the unseen cards many times over, plays each move out on every deal, and picks the one that won most. */
export function search(sight: RummySight, random: Random): RummyMove {
  const trials = distinctMoves(sight.legalMoves).map((move) => ({ move, wins: 0 }));
  const sample = sampler(sight, random);
  for (let spent = 0; trials.length > 1 && spent < PLAYOUTS; spent += trials.length) {
    const layout = sample();
    for (const trial of trials) {
      const model = new Model(layout);
      model.play(trial.move);
      const winner = playOut(model);
      if (winner === sight.seat) trial.wins++;
      if (winner === null) trial.wins += 0.5;
    }
  }
  return trials.reduce((best, trial) => (trial.wins > best.wins ? trial : best)).move;
}

/** Suits never matter, so one discard stands for all of its rank. */
function distinctMoves(moves: readonly RummyMove[]): RummyMove[] {
  const keyOf = (move: RummyMove): unknown => (move.move === 'discardCard' ? bitOf(move.card) : move);
  return [...new Map(moves.map((move) => [keyOf(move), move])).values()];
}

/** Makes layouts that agree with all that the seat has seen. */
function sampler({ seat, view, memory }: RummySight, random: Random): () => Layout {
  const own = idsOf(view.hand);
  const laid = idsOf(view.drop_pile.flat());
  const theirs = memory.pickedUp[opponentOf(seat)] ?? [];
  const unseen = without(CARD_IDS, [...own, ...laid, ...theirs, ...memory.discards]).map(bitOf);
  const hand = own.map(bitOf);
  const pile = memory.discards.map(bitOf);
  const dropPile = laid.map(bitOf);
  const known = theirs.map(bitOf);
  const hasDrawn = view.phase === 'play';

  return () => {
    const deck = shuffle(unseen, random);
    const otherHand = known.concat(deck.splice(view.deck));
    return { hand, otherHand, deck, pile, dropPile, turn: seat, hasDrawn, idle: memory.idle };
  };
}
