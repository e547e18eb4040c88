import type { Move } from 'parlour/client';
import type { VNode } from 'preact';
import { cardName, cardOf, idsOf, without } from '../../../rules/cards.ts';
import { KNOCK_LIMIT } from '../../../rules/gin-rummy/melds.ts';
import { isPlaying } from '../../game/seating.ts';
import { preferredSort, useStore } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { useKeptFocus } from '../../ui/focus.ts';
import { capitalised } from '../../ui/words.ts';
import type { Board, Story, SurfaceProps } from '../board.ts';
import { meldName, sorted } from '../cards/card.ts';
import { Spread } from '../cards/CardFace.tsx';
import { Piles } from '../cards/Centre.tsx';
import { dealEndOf, totalsOf } from '../cards/deals.ts';
import { cardsIn, isDraw, knowsTopDiscard } from '../cards/layout.ts';
import { playsFor, playsOf } from '../cards/plays.ts';
import { ScoreSheet } from '../cards/scores.tsx';
import { Hand } from '../pieces/Hand.tsx';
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
  canShow: knowsTopDiscard,
  interlude: { follows: (event) => !!dealEndOf(event), Scene: HandEnd, viewAfter: freshDeal, recap: true },
  Aside: (story) => <ScoreSheet {...story} unit="hand" />,
  Epilogue: Showdown,
};

type Action = [name: Move<'gin-rummy'>['move'], label: string, shortcut: string];

/** Every move has a column of its own for the whole game, so no button can come to lie where another was pressed. */
const ACTIONS: Action[][] = [
  [
    ['drawCard', 'Draw', 'D'],
    ['drawCardFromDiscard', 'Take top', 'T'],
    ['pass', 'Pass', 'P'],
  ],
  [
    ['discardCard', 'Discard', 'X'],
    ['knock', 'Knock', 'K'],
  ],
];

function Surface(props: SurfaceProps<'gin-rummy'>): VNode {
  const { events } = props;
  const game = { ...props.game, scores: totalsOf(props.game, events) };
  const { view } = game;
  const plays = playsOf(props, (move: Move<'gin-rummy'>) => ({ cards: 'card' in move ? [move.card] : [] }));
  const [selected, toggle] = useSelection(props);
  const sort = useStore(preferredSort) === 'suit' ? 'suit' : 'rank';
  const otherSort = sort === 'suit' ? 'rank' : 'suit';
  useKeptFocus('.hand, .centre', '.hand [tabindex="0"], .card-moves .button');

  const groups = view.melds.map((meld) => ({ cards: idsOf(meld), name: capitalised(meldName(meld)) }));
  const melded = groups.flatMap(({ cards }) => cards);
  const loose = without(idsOf(view.hand), melded);
  const last = events.at(-1);
  const knocks = plays.filter(({ name }) => name === 'knock').flatMap(({ cards }) => cards);
  const leaving = playsFor(plays, 'discardCard', selected)[0]?.cards[0];

  const buttonFor = ([name, label, shortcut]: Action): VNode => {
    const hinted = plays.some((play) => play.name === name && play.hinted);
    return (
      <Button key={name} primary {...{ shortcut, hinted }} onPress={playsFor(plays, name, selected)[0]?.make}>
        {label}
      </Button>
    );
  };
  return (
    <>
      <Opponents game={game} cards={view.hand_counts} />
      <Centre>
        <Piles layout={view} plays={plays} />
        {isPlaying(game) && <Deadwood game={game} leaving={leaving} />}
      </Centre>
      {isPlaying(game) && (
        <Prompt
          game={game}
          beside={
            <Button shortcut="O" onPress={() => preferredSort.set(otherSort)}>
              <span>
                Sort <span class="spare">by {otherSort}</span>
              </span>
            </Button>
          }
        >
          {promptFor(view, game.legalMoves, selected[0])}
        </Prompt>
      )}
      <Hand
        cards={[...melded, ...sorted(loose, { by: sort })]}
        groups={groups}
        selected={selected}
        fresh={last && isDraw(last) && last.seat === game.you ? idsOf(cardsIn(last)) : []}
        dotted={{ cards: knocks, meaning: 'You can knock with it' }}
        hinted={plays.filter(({ hinted }) => hinted).flatMap(({ cards }) => cards)}
        // A card that cannot be played can still be selected, so that the prompt can say why.
        onPress={plays.some(({ cards }) => cards.length > 0) && toggle}
      />
      {isPlaying(game) && (
        <div class="moves card-moves">
          {ACTIONS.map((actions, index) => (
            <div key={index}>{actions.map(buttonFor)}</div>
          ))}
        </div>
      )}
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
