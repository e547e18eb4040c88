import type { Game, Move, MoveEvent, Rule, Started, Who } from 'parlour/board';
import { cardName, rankName, rankOf } from '../../../rules/deck.ts';
import { bestFive, categoryOf, handValue } from '../../../rules/holdem/hands.ts';
import { capitalised, counted, listed } from '../../ui/words.ts';
import { rankPlural } from '../cards/card.ts';
import { outcomesOf, type Deal, type Holdem, type Outcome, type Settle } from './history.ts';

const EXACT = new Intl.NumberFormat('en');
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export function chips(amount: number): string {
  return EXACT.format(amount);
}

/** For the table, where there is room for about six characters. */
export function fewChips(amount: number): string {
  return (amount < 100_000 ? EXACT : SHORT).format(amount);
}

/** The best hand among two to seven cards, as it follows "with": "a pair of kings". */
export function handPhrase(cards: readonly number[]): string {
  const [first = 0, , third = 0, fourth = 0] = bestFive(cards).map(rankOf);
  const high = `${rankName(first)} high`;
  return {
    'High card': high,
    Pair: `a pair of ${rankPlural(first)}`,
    'Two pair': `two pair, ${rankPlural(first)} and ${rankPlural(third)}`,
    'Three of a kind': `three of a kind, ${rankPlural(first)}`,
    Straight: `a straight, ${high}`,
    Flush: `a flush, ${high}`,
    'Full house': `a full house, ${rankPlural(first)} full of ${rankPlural(fourth)}`,
    'Four of a kind': `four of a kind, ${rankPlural(first)}`,
    'Straight flush': first === 1 ? 'a royal flush' : `a straight flush, ${high}`,
  }[categoryOf(handValue(cards))];
}

/** Such as "Pair of kings". */
export function handName(cards: readonly number[]): string {
  return capitalised(handPhrase(cards).replace(/^a /, ''));
}

export function potName(place: number): string {
  return place === 0 ? 'main pot' : `side pot ${place}`;
}

/** Such as "main pot and side pot 1 (split)". Empty where one player took the only pot. */
export function potsWon({ pots: places }: Outcome, { pots }: Settle): string {
  const isSplit = (place: number): boolean => (pots[place]?.winners.length ?? 0) > 1;
  if (pots.length === 1) return places.some(isSplit) ? 'split pot' : '';
  if (places.length === pots.length && !places.some(isSplit)) return 'every pot';
  // Side pots lose their players one by one, so those that a hand wins outright follow each other.
  const sides = places.filter((place) => place > 0);
  if (sides.length > 2 && !places.some(isSplit))
    return `${places.includes(0) ? 'main pot and ' : ''}side pots ${sides[0]}–${sides.at(-1)}`;
  return listed(places.map((place) => `${potName(place)}${isSplit(place) ? ' (split)' : ''}`));
}

function cardsNamed(cards: readonly number[]): string {
  return listed(cards.map((card) => `the ${cardName(card)}`));
}

export function describeEvent(event: MoveEvent<Holdem>, who: Who): string {
  const name = who(event.seat);
  const allIn = 'allIn' in event && event.allIn ? ', all in' : '';
  switch (event.type) {
    case 'deal':
      return describeDeal(event, who);
    case 'fold':
      return `${name} folded.`;
    case 'check':
      return `${name} checked.`;
    case 'call':
      return `${name} called ${chips(event.chips)}${allIn}.`;
    case 'raise':
      return `${name} ${event.firstBet ? 'bet' : 'raised to'} ${chips(event.to)}${allIn}.`;
    case 'board':
      return `The ${event.street}: ${cardsNamed(event.cards)}. The pot is ${chips(event.pot)}.`;
    case 'settle':
      return describeSettle(event, who);
    case 'sitOut':
      return `${name} ${event.away ? 'chose to sit out' : 'came back'}.`;
    default:
      // A seat that was away too long is freed, and the app has a line for that.
      return '';
  }
}

function describeDeal({ handNumber, button, smallBlindSeat, bigBlindSeat, bets, antes, hand }: Deal, who: Who): string {
  const posted = (seat: number): string => `${who(seat)} posted ${chips(bets[seat] ?? 0)}.`;
  const ante = Math.max(...antes);
  return [
    `Hand ${handNumber}. ${who(button)} had the button.`,
    ante > 0 && `The ante was ${chips(ante)}.`,
    posted(smallBlindSeat),
    posted(bigBlindSeat),
    hand && `You got ${cardsNamed(hand)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describeSettle(settle: Settle, who: Who): string {
  const sentences = outcomesOf(settle).map((outcome) => {
    const { seat, won, five } = outcome;
    if (outcome.pots.length === 0) return `${who(seat)} showed ${handPhrase(five)}.`;
    const pots = potsWon(outcome, settle);
    return `${who(seat)} won ${chips(won)}${five.length > 0 ? ` with ${handPhrase(five)}` : ''}${pots && `: ${pots}`}.`;
  });
  return sentences.join(' ');
}

/** What the table is doing while nobody is to act. */
export function describePause({ view }: Started<Holdem>): string {
  if (view.street) return view.allIn.includes(true) ? 'All in' : 'Dealing';
  return view.shown.some(Boolean) ? 'Showdown' : 'Between hands';
}

export function describeMove(move: Move<Holdem>): string {
  if (move.move === 'raise') return `make it ${chips(move.to)}`;
  if (move.move === 'sitOut') return move.away ? 'sit out' : 'come back';
  return move.move;
}

/** A tournament's level, and how many hands it has left. */
export function levelOf(handNumber: number, handsPerLevel: number): { level: number; left: string } {
  const played = Math.max(handNumber, 1) - 1;
  const left = handsPerLevel - (played % handsPerLevel);
  return { level: Math.floor(played / handsPerLevel) + 1, left: counted(left, 'hand') };
}

export function howToPlay({ options }: Game<Holdem>): Rule[] {
  const own: Rule[] =
    'handsPerLevel' in options
      ? [
          [
            'The tournament',
            `The blinds double after every ${counted(options.handsPerLevel, 'hand')}. ` +
              'With no chips left you are out, and the last player with chips wins.',
          ],
        ]
      : [
          [
            'Your seat',
            `Sit down with ${chips(options.minChips)} to ${chips(options.maxChips)} chips of play money, and play from the next hand. ` +
              'Sitting out keeps your seat for ten minutes. You lose it with your last chip.',
          ],
        ];
  return [
    [
      'A hand',
      'You get two cards. Five more are turned for everyone: three on the flop, then the turn and the river. ' +
        'There is betting before the flop and after each of these. The best five of your seven cards count.',
    ],
    [
      'The blinds',
      'The two players after the button, marked D, must bet the small and the big blind. ' +
        'Between two players, the button posts the small one. The button moves on after each hand.',
    ],
    [
      'Betting',
      'With no bet to meet, check or bet. Otherwise fold, call or raise. A bet is at least the big blind, ' +
        'and a raise adds at least as much as the last bet or raise did. You may always put in less if it is all you have.',
    ],
    [
      'All in',
      'You can win from each player only as much as you put in. The rest goes into a side pot for the others. ' +
        'An all-in of less than a full raise does not let those who have acted raise again.',
    ],
    [
      'Winning',
      'The last player in takes the pot without showing. Otherwise the best hand does, and equal hands split it.',
    ],
    [
      'Hands, best first',
      'Straight flush, four of a kind, full house, flush, straight, three of a kind, two pair, pair, high card. ' +
        'The ace is high, or low in 5-4-3-2-A. Suits never break a tie.',
    ],
    [
      'Check/fold',
      'Tick it while you wait. When your turn comes it checks if it can, and otherwise folds. New cards clear it.',
    ],
    ['Any amount', 'On your turn, type a number and press Enter to bet it. Escape leaves the field.'],
    ...own,
  ];
}
