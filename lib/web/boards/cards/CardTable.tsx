import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { idsOf } from '../../../rules/cards.ts';
import { isPlaying } from '../../game/seating.ts';
import { preferredSort, useStore } from '../../state/store.ts';
import { Button } from '../../ui/Button.tsx';
import { useKeptFocus } from '../../ui/focus.ts';
import { Hand } from '../pieces/Hand.tsx';
import { Centre, Opponents, Prompt } from '../pieces/table.tsx';
import { Actions } from './Actions.tsx';
import { sorted } from './card.ts';
import { Melds, Piles } from './Centre.tsx';
import { cardsIn, isDraw, type CardEvent, type Layout } from './layout.ts';
import { playsFor, promptFor, toggled, type Play } from './plays.ts';
import './cardTable.css';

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

export function CardTable({
  game,
  events,
  layout,
  plays,
  hasRuns = false,
  mayTakePile = false,
  emptyDraw,
}: Props): VNode {
  const inSuits = useStore(preferredSort) === 'suit' && hasRuns;
  // A selection belongs to one version of the game, so that no card stays selected for the next move.
  const [selection, setSelection] = useState({ version: 0, cards: [] as number[] });
  const selected = selection.version === game.version ? selection.cards : [];
  const select = (card: number): void => setSelection({ version: game.version, cards: toggled(selected, card, plays) });

  const last = events.at(-1);
  const fresh = last && isDraw(last) && last.seat === game.you ? idsOf(cardsIn(last)) : [];
  const hand = sorted(layout.hand, { by: inSuits ? 'suit' : 'rank' });
  const cardsOf = (isWanted: (play: Play) => boolean): number[] => plays.filter(isWanted).flatMap(({ cards }) => cards);
  useKeptFocus('.hand, .centre', '.hand [tabindex="0"], .card-moves .button');
  return (
    <>
      <Opponents game={game} cards={layout.hand_counts} />
      <Centre>
        <Piles layout={layout} plays={plays} />
        <Melds melds={layout.melds} offers={playsFor(plays, 'layDownCard', selected)} />
      </Centre>
      {isPlaying(game) && (
        <Prompt
          game={game}
          beside={
            hasRuns && (
              <Button shortcut="O" onPress={() => preferredSort.set(inSuits ? 'rank' : 'suit')}>
                <span>
                  Sort <span class="spare">by {inSuits ? 'rank' : 'suit'}</span>
                </span>
              </Button>
            )
          }
        >
          {promptFor({ layout, plays, selected, emptyDraw })}
        </Prompt>
      )}
      <Hand
        cards={hand}
        selected={selected}
        fresh={fresh}
        dotted={{ cards: cardsOf(({ name }) => name !== 'discardCard'), meaning: 'Can be laid down' }}
        hinted={cardsOf(({ hinted }) => hinted)}
        // A card that cannot be played can still be selected, so that the prompt can say why.
        onPress={plays.some(({ cards }) => cards.length > 0) && select}
      />
      {isPlaying(game) && <Actions {...{ layout, plays, selected, mayTakePile }} />}
    </>
  );
}
