import { defineRules } from '../../engine/defaults.ts';
import { accept } from '../../engine/outcome.ts';
import type { Random } from '../../engine/random.ts';
import type { Played, Seat } from '../../engine/rules.ts';
import { pigContract, type PigContract } from './contract.ts';
import { diceRoll, Player, winCheck } from './player.ts';

export interface PigState {
  readonly target: number;
  readonly dice: number;
  /** What each seat has banked. */
  readonly scores: readonly number[];
  readonly out: readonly Seat[];
  /** Stays with the winner once there is one. */
  readonly turn: Seat;
  readonly turnTotal: number;
  readonly lastRoll: readonly number[] | null;
}

/** The rules of Pig. */
export const pig = defineRules<PigContract, PigState>({
  contract: pigContract,
  start(players, { target, dice }) {
    const scores = Array.from({ length: players }, () => Player().scoreTotal);
    return { target, dice, scores, out: [], turn: 0, turnTotal: 0, lastRoll: null };
  },
  turn: (state) => state.turn,
  legalMoves: () => [{ move: 'roll' }, { move: 'hold' }],
  play: (state, { move }, random) => accept(move === 'roll' ? roll(state, random) : hold(state)),
  result: (state) => (hasWon(state, playerAt(state, state.turn)) ? { winner: state.turn, reason: 'won' } : null),
  view: (state) => ({
    players: state.scores.map((_, seat) => {
      const { scoreTotal, turnTotal } = playerAt(state, seat);
      return { scoreTotal, turnTotal };
    }),
    lastRoll: state.lastRoll && [...state.lastRoll],
  }),
  scores: (state) => [...state.scores],
  remove(state, seat) {
    const without = { ...state, out: [...state.out, seat] };
    return seat === state.turn ? { ...without, turn: nextSeat(without), turnTotal: 0 } : without;
  },
});

function roll(state: PigState, random: Random): Played<PigContract, PigState> {
  const player = playerAt(state, state.turn);
  const dice = state.dice === 1 ? [diceRoll(random)] : [diceRoll(random), diceRoll(random)];
  const bust = dice.includes(1);
  for (const pips of bust ? [1] : dice) player.roll(pips);
  if (dice[0] === 1 && dice[1] === 1) player.scoreTotal = 0;
  if (hasWon(state, player)) player.hold();
  return {
    state: withPlayer(state, player, bust ? nextSeat(state) : state.turn, dice),
    facts: { dice, bust, turnTotal: player.turnTotal, scoreTotal: player.scoreTotal },
  };
}

function hold(state: PigState): Played<PigContract, PigState> {
  const player = playerAt(state, state.turn).hold();
  return {
    state: withPlayer(state, player, nextSeat(state), state.lastRoll),
    facts: { banked: state.turnTotal, scoreTotal: player.scoreTotal },
  };
}

/** A fresh Player each time, so that its methods never change the state. */
function playerAt({ scores, turn, turnTotal }: PigState, seat: Seat): Player {
  const player = Player();
  player.scoreTotal = scores[seat] ?? 0;
  player.turnTotal = seat === turn ? turnTotal : 0;
  return player;
}

/** Writes back the player who just moved. */
function withPlayer(state: PigState, player: Player, turn: Seat, lastRoll: PigState['lastRoll']): PigState {
  const { target, dice, out } = state;
  const scores = state.scores.with(state.turn, player.scoreTotal);
  return { target, dice, scores, out, turn, turnTotal: player.turnTotal, lastRoll };
}

function hasWon(state: PigState, mover: Player): boolean {
  return winCheck(mover, playerAt(state, nextSeat(state)), state.target) === mover;
}

function nextSeat({ scores, out, turn }: PigState): Seat {
  let seat = (turn + 1) % scores.length;
  while (out.includes(seat)) seat = (seat + 1) % scores.length;
  return seat;
}
