import type { GameEvent, Move, View } from 'parlour/client';
import type { VNode } from 'preact';
import { cardOf, idsOf } from '../../../rules/deck.ts';
import type { Board, Rule, Started, SurfaceProps, Who } from '../board.ts';
import { Spread } from '../cards/CardFace.tsx';
import { CardTable } from '../cards/CardTable.tsx';
import { playsOf, type Play } from '../cards/plays.ts';
import { describeCardEvent, describeCardMove } from '../cards/wording.ts';
import { advance, layoutOf, predict } from './advance.ts';

export const rummyBoard: Board<'rummy'> = {
  Surface,
  Emblem: () => <Spread cards={[46, 47, 48].map(cardOf)} />,
  chance: 'the deal',
  howToPlay,
  describeEvent: describeCardEvent,
  describeMove: describeCardMove,
  explainEnd,
  advance,
  predict,
};

function Surface(props: SurfaceProps<'rummy'>): VNode {
  const { game, events } = props;
  const plays = playsOf(props, (move: Move<'rummy'>) => partsOf(move, game.view));
  return <CardTable game={game} events={events} layout={layoutOf(game.view)} plays={plays} mayTakePile />;
}

function partsOf(move: Move<'rummy'>, { hand, drop_pile }: View<'rummy'>): Pick<Play, 'cards' | 'anyCard' | 'meld'> {
  if (move.move === 'layDownSet') return { cards: idsOf(hand.filter(([rank]) => rank === move.rank)), anyCard: true };
  if (!('card' in move) || !move.card) return { cards: [] };
  const [rank] = cardOf(move.card);
  return { cards: [move.card], meld: drop_pile.findIndex(([first]) => first?.[0] === rank) };
}

function explainEnd({ view, result }: Started<'rummy'>, { seat }: GameEvent<'rummy'>, who: Who): string {
  if (result?.reason === 'stalemate') {
    const outcome = result.winner === null ? 'the hands are the same size' : 'the smaller hand wins';
    return `Ten turns passed with no draw from the deck and no lay-down, and ${outcome}.`;
  }
  const held = view.hand_counts[seat ?? 0];
  if (held === 0) return `${who(seat)} laid down every card.`;
  if (held === 1)
    return `${who(seat)} laid down all but one card. That one counts as the discard, so the game is over.`;
  return 'Nothing was left to draw, and the smaller hand wins.';
}

function howToPlay(): Rule[] {
  return [
    [
      'The first turn',
      'The first player gets six cards and the other five. The extra card counts as a draw, so the first turn has none.',
    ],
    [
      'Draw',
      'Take a card from the deck, the top discard, or the whole pile if it has two cards or more. ' +
        'The deck is never refilled.',
    ],
    [
      'Lay down',
      'If you like, lay down sets: three or four cards of a rank, and always all that you hold of it. There are no runs.',
    ],
    ['Lay off', 'If you like, add a card to the set of its rank on the table, whoever laid that set.'],
    ['Discard', 'End your turn by discarding any card, even one that you have just taken.'],
    [
      'Winning',
      'You win when laying down or laying off leaves you one card or none. Discarding down to one does not count. ' +
        'You also win if the deck and the pile are both empty after you draw or lay cards, and your hand is the smaller.',
    ],
    [
      'Stalemate',
      'After ten turns in a row with no draw from the deck and no card laid, the smaller hand wins. Equal hands draw.',
    ],
  ];
}
