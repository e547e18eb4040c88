import type { GameEvent, Move, View } from 'parlour/client';
import type { VNode } from 'preact';
import type { Board, Started, SurfaceProps, Who } from '../board.ts';
import { cardOf, idOf } from '../cards/card.ts';
import { CardTable } from '../cards/CardTable.tsx';
import { advanceLayout, type Layout } from '../cards/layout.ts';
import { playsOf, type Play } from '../cards/plays.ts';
import { Spread } from '../cards/Spread.tsx';
import { describeCardEvent, describeCardMove } from '../cards/wording.ts';

export const rummyBoard: Board<'rummy'> = {
  Surface,
  Emblem: () => <Spread cards={[46, 47, 48].map(cardOf)} />,
  chance: 'the deal',
  describeEvent: describeCardEvent,
  describeMove: describeCardMove,
  explainEnd,
  advance(view, event, known) {
    const { melds, ...rest } = advanceLayout(layoutOf(view), event, known);
    return { ...rest, drop_pile: [...melds].sort(([a], [b]) => (a?.[0] ?? 0) - (b?.[0] ?? 0)) };
  },
};

function layoutOf(view: View<'rummy'>): View<'rummy'> & Layout {
  return { ...view, melds: view.drop_pile };
}

function Surface(props: SurfaceProps<'rummy'>): VNode {
  const { game, events } = props;
  const plays = playsOf(props, (move: Move<'rummy'>) => partsOf(move, game.view));
  return <CardTable game={game} events={events} layout={layoutOf(game.view)} plays={plays} mayTakePile />;
}

function partsOf(move: Move<'rummy'>, { hand, drop_pile }: View<'rummy'>): Pick<Play, 'cards' | 'anyCard' | 'meld'> {
  if (move.move === 'layDownSet')
    return { cards: hand.filter(([rank]) => rank === move.rank).map(idOf), anyCard: true };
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
