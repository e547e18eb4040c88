import type { Summary } from 'parlour/client';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../../ui/Button.tsx';
import { Actions } from './Actions.tsx';
import { byRank, bySuit, idOf } from './card.ts';
import { Hand } from './Hand.tsx';
import { cardsIn, isDraw, type CardEvent, type Layout } from './layout.ts';
import { Melds } from './Melds.tsx';
import { Piles } from './Piles.tsx';
import { Players } from './Players.tsx';
import { playsFor, toggled, type Play } from './plays.ts';
import './cardTable.css';

interface Props {
  game: Summary;
  events: readonly CardEvent[];
  layout: Layout;
  plays: readonly Play[];
  /** Whether the game has runs, for which a hand is better sorted by suit. */
  hasRuns?: boolean;
  mayTakePile?: boolean;
}

export function CardTable({ game, events, layout, plays, hasRuns = false, mayTakePile = false }: Props): VNode {
  const [inSuits, setInSuits] = useState(hasRuns);
  // A selection belongs to one version of the game, so that no card is left armed for the next move.
  const [selection, setSelection] = useState({ version: 0, cards: [] as number[] });
  const selected = selection.version === game.version ? selection.cards : [];
  const select = (card: number): void => setSelection({ version: game.version, cards: toggled(selected, card, plays) });

  const last = events.at(-1);
  const fresh = last && isDraw(last) && last.seat === game.you ? cardsIn(last).map(idOf) : [];
  const hand = [...layout.hand].sort(inSuits ? bySuit : byRank);
  const isPlaying = game.status === 'active' && hand.length > 0;
  return (
    <>
      <Players game={game} counts={layout.hand_counts} />
      <div class="centre">
        <Piles layout={layout} plays={plays} />
        <Melds melds={layout.melds} offers={playsFor(plays, 'layDownCard', selected)} />
      </div>
      {hand.length > 0 && <Hand cards={hand} {...{ plays, selected, fresh }} onSelect={select} />}
      {isPlaying && (
        <Actions {...{ layout, plays, selected, mayTakePile }} isMyTurn={game.turn === game.you}>
          {game.scores && (
            <span class="own-score">
              You <strong>{game.scores[game.you ?? 0]}</strong>
            </span>
          )}
          {hasRuns && (
            <Button shortcut="O" onPress={() => setInSuits(!inSuits)}>
              <span>
                Sort <span class="spare">by {inSuits ? 'rank' : 'suit'}</span>
              </span>
            </Button>
          )}
        </Actions>
      )}
    </>
  );
}
