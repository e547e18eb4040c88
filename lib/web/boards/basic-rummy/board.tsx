import type { Move } from 'parlour/client';
import type { VNode } from 'preact';
import { cardOf } from '../../../rules/deck.ts';
import type { Board, SurfaceProps } from '../board.ts';
import { Spread } from '../cards/CardFace.tsx';
import { CardTable } from '../cards/CardTable.tsx';
import { totalsOf } from '../cards/deals.ts';
import { knowsTopDiscard, predicting } from '../cards/layout.ts';
import { playsOf } from '../cards/plays.ts';
import { ScoreSheet } from '../cards/scores.tsx';
import { describeCardMove } from '../cards/wording.ts';
import { advance, canTurnPile, freshDeal } from './deals.ts';
import { DealEnd, LastHands } from './LastHands.tsx';
import { describeEvent, explainEnd, howToPlay } from './wording.ts';

export const basicRummyBoard: Board<'basic-rummy'> = {
  Surface,
  Emblem: () => <Spread cards={[39, 43, 47, 51].map(cardOf)} />,
  chance: 'every deal',
  howToPlay,
  describeEvent,
  describeMove: describeCardMove,
  explainEnd,
  advance,
  predict: /* @__PURE__ */ predicting(advance),
  canShow: knowsTopDiscard,
  interlude: { Scene: DealEnd, viewAfter: freshDeal, recap: true },
  Aside: (story) => <ScoreSheet {...story} unit="deal" />,
  Epilogue: LastHands,
};

function Surface(props: SurfaceProps<'basic-rummy'>): VNode {
  const { game, events } = props;
  const plays = playsOf(props, (move: Move<'basic-rummy'>) => ({
    cards: 'cards' in move ? move.cards : 'card' in move ? [move.card] : [],
    meld: 'meld' in move ? move.meld : undefined,
  }));
  const scored = { ...game, scores: totalsOf(game, events) };
  const emptyDraw = canTurnPile(props) ? 'turns the pile over' : 'ends the deal with no score';
  return <CardTable game={scored} layout={game.view} hasRuns {...{ events, plays, emptyDraw }} />;
}
