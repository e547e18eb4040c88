// An open table of Hold'em has no winner, so it is measured in chips. Each deal is played once from every seat, at a new
// table, which takes out much of the luck of the cards.
import { botRandomOf, sightOf } from '../../../lib/engine/bots.ts';
import { fireTimer, playMove, settle, sitDown, startMatch, viewOf } from '../../../lib/engine/match.ts';
import { unwrap } from '../../../lib/engine/outcome.ts';
import { pick } from '../../../lib/engine/random.ts';
import { checkOrCall, raiseTo } from '../../../lib/rules/holdem/spot.ts';
import { seedOf, type Arena, type Bout } from './bout.ts';

/** Players who never look at their cards. */
export const FIXED_PLAYERS = {
  call: ({ view }) => checkOrCall(view),
  pot: ({ view }) => raiseTo(view, view.potRaise),
  'all-in': ({ view }) => raiseTo(view, view.maxRaise),
  random: ({ legalMoves }, random) =>
    pick(
      legalMoves.filter(({ move }) => move !== 'sitOut'),
      random,
    ),
};

export interface Winnings {
  readonly name: string;
  readonly players: number;
  /** The challenger's big blinds per 100 hands. */
  readonly rate: number;
  /** The standard error of the rate. The hands of one deal are not independent, so a deal is one sample. */
  readonly error: number;
  readonly times: number[];
}

export const isForChips = ({ game }: Partial<Bout>) => game === 'holdem';

/** `games` is the number of deals. Everyone sits down with the most chips that the table allows. */
export function playForChips(
  bout: Bout,
  { catalogue, seed, clock }: Arena,
  onDeal: (played: number) => void,
): Winnings {
  const rules = catalogue.findRules(bout.game)!;
  const strategies = { ...FIXED_PLAYERS, ...catalogue.findBots(bout.game) };
  const { players = 2, options, games: deals } = bout;
  const times = [];
  const rates = Array.from({ length: deals }, (_, deal) => {
    let table = startMatch(rules, { seed: seedOf(seed, deal), players, options });
    const { maxChips: chips, bigBlind } = table.setup.options;
    const seats = [...table.setup.seats.keys()];
    for (const seat of seats) table = unwrap(sitDown(table, seat, { seatOptions: { chips } })).match;
    table = settle(table).match;
    const won = seats.reduce((sum, challenger) => sum + chipsAfterHand(table, challenger) - chips, 0);
    onDeal(deal + 1);
    return (100 * won) / bigBlind / players;
  });
  const rate = rates.reduce((sum, each) => sum + each, 0) / deals;
  const variance = rates.reduce((sum, each) => sum + (each - rate) ** 2, 0) / (deals - 1);
  return { name: rules.contract.name, players, rate, error: deals > 1 ? Math.sqrt(variance / deals) : Infinity, times };

  function chipsAfterHand(match, challenger) {
    // Nobody is on turn once the betting is over. The hand may still have cards to come.
    while (viewOf(match, null).street !== null) {
      const seat = match.position.turn;
      match = settle(unwrap(seat === null ? fireTimer(match) : playMove(match, moveOf(match, challenger))).match).match;
    }
    return rules.scores(match.position.state)[challenger];
  }

  function moveOf(match, challenger) {
    const sight = sightOf(match);
    const isChallenger = sight.seat === challenger;
    const began = clock();
    const move = strategies[bout.levels[isChallenger ? 0 : 1]](sight, botRandomOf(match, sight.seat));
    if (isChallenger) times.push(clock() - began);
    return move;
  }
}
