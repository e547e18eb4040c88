import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isPlaying } from '../../game/seats.ts';
import { Centre, Opponents, Prompt } from '../pieces/table.tsx';
import { sorted } from './card.ts';
import { Melds, Piles } from './Centre.tsx';
import { MoveButtons, OwnHand, SortButton, useFocusAtTable, useSortOrder, type MoveName } from './controls.tsx';
import type { CardEvent, Layout } from './layout.ts';
import { cardsOf, playsFor, promptFor, toggled, type Play } from './plays.ts';

const DRAWS: MoveName[] = ['drawCard', 'drawCardFromDiscard'];
const PLAYS: MoveName[] = ['layDownSet', 'layDownCard', 'discardCard'];

interface Props {
  game: Summary;
  events: readonly CardEvent[];
  layout: Layout;
  plays: readonly Play[];
  /** Whether the game has runs, for which a hand is better sorted by suit. */
  hasRuns?: boolean;
  mayTakePile?: boolean;
  /** Completes "The deck is empty. Drawing …", in a game that allows such a draw. */
  emptyDraw?: string;
}

export function CardTable({ game, events, layout, plays, hasRuns, mayTakePile, emptyDraw }: Props): VNode {
  const order = useSortOrder();
  // A selection belongs to one version of the game, so that no card stays selected for the next move.
  const [selection, setSelection] = useState({ version: 0, cards: [] as number[] });
  const selected = selection.version === game.version ? selection.cards : [];
  const select = (card: number): void => setSelection({ version: game.version, cards: toggled(selected, card, plays) });
  const draws: MoveName[] = mayTakePile ? [...DRAWS, 'drawAllCardsFromDiscard'] : DRAWS;
  useFocusAtTable();
  return (
    <>
      <Opponents game={game} cards={layout.hand_counts} />
      <Centre>
        <Piles layout={layout} plays={plays} />
        <Melds melds={layout.melds} offers={playsFor(plays, 'layDownCard', selected)} />
      </Centre>
      {isPlaying(game) && (
        <Prompt game={game} beside={hasRuns && <SortButton />}>
          {promptFor({ layout, plays, selected, emptyDraw })}
        </Prompt>
      )}
      <OwnHand
        {...{ events, plays, selected }}
        you={game.you}
        cards={sorted(layout.hand, { by: hasRuns ? order : 'rank' })}
        dotted={{ cards: cardsOf(plays, ({ name }) => name !== 'discardCard'), meaning: 'Can be laid down' }}
        onSelect={select}
      />
      {isPlaying(game) && (
        <MoveButtons groups={[draws, PLAYS]} plays={plays} selected={selected} melds={layout.melds} />
      )}
    </>
  );
}
