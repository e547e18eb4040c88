import type { Move } from 'parlour/client';
import type { VNode } from 'preact';
import { cardName, cardOf, idsOf, without } from '../../../rules/deck.ts';
import { KNOCK_LIMIT } from '../../../rules/gin-rummy/melds.ts';
import { isPlaying } from '../../game/seats.ts';
import { classes } from '../../ui/classes.ts';
import { capitalised } from '../../ui/words.ts';
import type { Board, Story, SurfaceProps } from '../board.ts';
import { meldName, sorted } from '../cards/card.ts';
import { Spread } from '../cards/CardFace.tsx';
import { Piles } from '../cards/Centre.tsx';
import { MoveButtons, OwnHand, SortButton, useFocusAtTable, useSortOrder, type MoveName } from '../cards/controls.tsx';
import { totalsOf } from '../cards/deals.ts';
import { knowsTopDiscard, predicting } from '../cards/layout.ts';
import { cardsOf, playsFor, playsOf } from '../cards/plays.ts';
import { ScoreSheet } from '../cards/scores.tsx';
import { Centre, Opponents, Prompt } from '../pieces/table.tsx';
import { useSelection } from '../pieces/useSelection.ts';
import { advance, deadwoodWithout, freshDeal } from './deals.ts';
import { HandEnd, Showdown } from './Showdown.tsx';
import { describeEvent, describeMove, explainEnd, howToPlay, promptFor } from './wording.ts';
import './gin.css';

export const ginRummyBoard: Board<'gin-rummy'> = {
  Surface,
  Emblem: () => <Spread cards={[2, 6, 10, 14].map(cardOf)} />,
  chance: 'every deal',
  howToPlay,
  describeEvent,
  describeMove,
  explainEnd,
  advance,
  predict: /* @__PURE__ */ predicting(advance),
  canShow: knowsTopDiscard,
  interlude: { Scene: HandEnd, viewAfter: freshDeal, recap: true },
  Aside: (story) => <ScoreSheet {...story} unit="hand" />,
  Epilogue: Showdown,
};

const MOVES: MoveName[][] = [
  ['drawCard', 'drawCardFromDiscard', 'pass'],
  ['discardCard', 'knock'],
];

function Surface(props: SurfaceProps<'gin-rummy'>): VNode {
  const { events } = props;
  const game = { ...props.game, scores: totalsOf(props.game, events) };
  const { view } = game;
  const plays = playsOf(props, (move: Move<'gin-rummy'>) => ({ cards: 'card' in move ? [move.card] : [] }));
  const [selected, toggle] = useSelection(props);
  const order = useSortOrder();
  useFocusAtTable();

  const groups = view.melds.map((meld) => ({ cards: idsOf(meld), name: capitalised(meldName(meld)) }));
  const melded = groups.flatMap(({ cards }) => cards);
  const loose = without(idsOf(view.hand), melded);
  const leaving = playsFor(plays, 'discardCard', selected)[0]?.cards[0];
  return (
    <>
      <Opponents game={game} cards={view.hand_counts} />
      <Centre>
        <Piles layout={view} plays={plays} />
        {isPlaying(game) && <Deadwood game={game} leaving={leaving} />}
      </Centre>
      {isPlaying(game) && (
        <Prompt game={game} beside={<SortButton />}>
          {promptFor(view, game.legalMoves, selected[0])}
        </Prompt>
      )}
      <OwnHand
        {...{ events, plays, selected, groups }}
        you={game.you}
        cards={[...melded, ...sorted(loose, { by: order })]}
        dotted={{ cards: cardsOf(plays, ({ name }) => name === 'knock'), meaning: 'You can knock with it' }}
        onSelect={toggle}
      />
      {isPlaying(game) && <MoveButtons groups={MOVES} plays={plays} selected={selected} />}
    </>
  );
}

/** The player's deadwood, or what it would be after the discard of `leaving`. */
function Deadwood({ game: { view }, leaving }: Pick<Story<'gin-rummy'>, 'game'> & { leaving?: number }): VNode {
  const points = leaving === undefined ? view.deadwood : deadwoodWithout(view, leaving);
  return (
    <p class={classes('deadwood', { low: points <= KNOCK_LIMIT })} aria-live="polite" aria-atomic="true">
      Deadwood <strong>{points}</strong>{' '}
      <small>{leaving === undefined ? 'in your hand' : `without the ${cardName(leaving)}`}</small>
    </p>
  );
}
