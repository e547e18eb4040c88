// Tables whose stacks and cards a test chooses.
import {
  legalMovesOf,
  playMove,
  playMoveAs,
  fireTimer,
  settle,
  sitDown,
  standUp,
  startMatch,
  timersOf,
  unwrap,
  viewOf,
  eventOf,
} from '../../../lib/engine/index.ts';
import { holdem, holdemTournament } from '../../../lib/rules/holdem/index.ts';
import { ids } from '../cardPlay.ts';

export const SEED = '5eed'.repeat(16);

/** A move from text such as "call" or "raise 40". */
export function moveOf(text) {
  const [move, to] = text.split(' ');
  return to === undefined ? { move } : { move, to: Number(to) };
}

/** A game in play, on the real engine. After each step, all that follows at once has happened. */
export class Game {
  steps = [];

  constructor(match) {
    this.match = match;
  }

  take(outcome) {
    const { match, step } = unwrap(outcome);
    const settled = settle(match);
    this.match = settled.match;
    this.steps.push(step, ...settled.steps);
    return this;
  }

  /** Moves such as "raise 40, call", each for the seat on turn. */
  play(moves) {
    for (const text of moves.split(', ').filter(Boolean)) this.take(playMove(this.match, moveOf(text)));
    return this;
  }

  sit = (seat, chips, at) => this.take(sitDown(this.match, seat, { seatOptions: { chips } }, at));
  leave = (seat, at) => this.take(standUp(this.match, seat, 'left', at));
  sitOut = (seat, away, at) => this.take(playMoveAs(this.match, seat, { move: 'sitOut', away }, at));
  fire = (name) => this.take(fireTimer(this.match, name));
  view = (seat = this.turn) => viewOf(this.match, seat);
  refusal = (text) => playMove(this.match, moveOf(text)).reason;
  /** The last event of that type. */
  event = (type, viewer = null) =>
    this.steps.map((step) => eventOf(step, viewer)).findLast((event) => event.type === type);

  get turn() {
    return this.match.position.turn;
  }

  get scores() {
    return this.match.setup.rules.scores(this.match.position.state);
  }

  /** The seconds of each timer that runs. */
  get timers() {
    return Object.fromEntries(timersOf(this.match).map(({ name, ms }) => [name, ms / 1000]));
  }

  /** The betting moves of the seat on turn, as `play` takes them. */
  get choices() {
    const moves = legalMovesOf(this.match).filter(({ move }) => move !== 'sitOut');
    return moves.map((move) => Object.values(move).join(' ')).join(', ');
  }

  /** Turns the cards that remain when nobody can bet any more. */
  runOut() {
    while ('board' in this.timers) this.fire('board');
    return this;
  }

  /** Replaces what was just dealt: each seat's two cards, and the board's five. */
  rig(hands, board = '2c 7d 9h Js 3d') {
    return this.change(({ players }) => ({
      players: players.map((player, seat) => (hands[seat] ? { ...player, cards: ids(hands[seat]) } : player)),
      stub: ids(board),
    }));
  }

  change(changesOf) {
    const { setup, position } = this.match;
    this.match = { setup, position: { ...position, state: { ...position.state, ...changesOf(position.state) } } };
    return this;
  }
}

/** The first hand at an open table with blinds of 10 and 20. A stack of 0 is an empty seat. */
export function cashGame(stacks, options = {}) {
  const terms = { smallBlind: 10, bigBlind: 20, minChips: 1, maxChips: 10_000, ...options };
  let match = startMatch(holdem, { seed: SEED, players: stacks.length, options: terms });
  for (const [seat, chips] of stacks.entries()) {
    if (chips > 0) ({ match } = unwrap(sitDown(match, seat, { seatOptions: { chips } })));
  }
  return new Game(match).fire('deal');
}

/** The first hand of a tournament, with the stacks that earlier ones might have left. */
export function tournament(stacks, options = {}) {
  return new Game(startMatch(holdemTournament, { seed: SEED, players: stacks.length, options }))
    .change(({ players }) => ({ players: players.map((player, seat) => ({ ...player, stack: stacks[seat] })) }))
    .fire('deal');
}
