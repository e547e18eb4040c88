import type { GameEvent, Move } from 'parlour/client';
import type { VNode } from 'preact';
import type { Board, Started, SurfaceProps, Who } from '../board.ts';
import { cardOf } from '../cards/card.ts';
import { CardTable } from '../cards/CardTable.tsx';
import { advanceLayout } from '../cards/layout.ts';
import { playsOf } from '../cards/plays.ts';
import { Spread } from '../cards/Spread.tsx';
import { describeCardEvent, describeCardMove } from '../cards/wording.ts';
import { DealEnd, LastHands } from './DealEnd.tsx';
import { dealEndOf, describeDealEnd, freshDeal } from './deals.ts';
import { ScoreSheet } from './ScoreSheet.tsx';
import './scores.css';

export const basicRummyBoard: Board<'basic-rummy'> = {
  Surface,
  Emblem: () => <Spread cards={[39, 43, 47, 51].map(cardOf)} />,
  chance: 'every deal',
  describeEvent,
  describeMove: describeCardMove,
  explainEnd,
  advance: (view, event, known) => (isFailedDraw(event) ? view : advanceLayout(view, event, known)),
  interlude: { follows: (event) => !!dealEndOf(event), Scene: DealEnd, viewAfter: freshDeal },
  Aside: ScoreSheet,
  Epilogue: LastHands,
};

function Surface(props: SurfaceProps<'basic-rummy'>): VNode {
  const { game, events } = props;
  const plays = playsOf(props, (move: Move<'basic-rummy'>) => ({
    cards: 'cards' in move ? move.cards : 'card' in move ? [move.card] : [],
    meld: 'meld' in move ? move.meld : undefined,
  }));
  return <CardTable game={game} events={events} layout={game.view} plays={plays} hasRuns />;
}

function isFailedDraw(event: GameEvent<'basic-rummy'>): boolean {
  return event.type === 'drawCard' && !!event.dealEnded;
}

function describeEvent(event: GameEvent<'basic-rummy'>, who: Who): string {
  const ended = dealEndOf(event);
  const deed = isFailedDraw(event) ? `${who(event.seat)} found no card to draw.` : describeCardEvent(event, who);
  return ended ? `${deed} ${describeDealEnd(ended, who)}` : deed;
}

function explainEnd({ options, scores }: Started<'basic-rummy'>, last: GameEvent<'basic-rummy'>, who: Who): string {
  const ended = dealEndOf(last);
  if (!ended) return '';
  const total = `That makes ${scores?.[ended.winner ?? 0]}, and the first to ${options.target} wins.`;
  return `${describeDealEnd(ended, who)} ${options.target === 0 ? 'This was a game of one deal.' : total}`;
}
