// What lies between the players: the deck, the discard pile and the melds.
import type { VNode } from 'preact';
import type { Card } from '../../../rules/deck.ts';
import { classes } from '../../ui/classes.ts';
import { Pile } from '../pieces/Pile.tsx';
import { meldName } from './card.ts';
import { Spread } from './CardFace.tsx';
import type { Layout } from './layout.ts';
import type { Play } from './plays.ts';

export function Piles({
  layout,
  plays,
}: {
  layout: Pick<Layout, 'deck' | 'discard' | 'discard_count'>;
  plays: readonly Play[];
}): VNode {
  const { deck, discard, discard_count: discards } = layout;
  const drawnBy = (wanted: string): { onPress?: () => void; hinted?: boolean } => {
    const play = plays.find(({ name }) => name === wanted);
    return { onPress: play?.make, hinted: play?.hinted };
  };
  return (
    <div class="piles">
      <Pile label="Deck" count={deck} {...drawnBy('drawCard')} />
      <Pile label="Pile" count={discards} top={discard} {...drawnBy('drawCardFromDiscard')} />
    </div>
  );
}

/** A meld becomes a button while the selected card fits it. */
export function Melds({ melds, offers }: { melds: readonly Card[][]; offers: readonly Play[] }): VNode {
  if (melds.length === 0) return <p class="melds none">Nothing laid down yet</p>;
  return (
    <ul class="melds" aria-label="On the table">
      {melds.map((cards, index) => {
        const offer = offers.find(({ meld }) => meld === index);
        return (
          <li key={index}>
            {offer ? (
              <MeldButton cards={cards} play={offer} />
            ) : (
              <span role="img" aria-label={meldName(cards)}>
                <Spread cards={cards} />
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function MeldButton({ cards, play: { hinted, make } }: { cards: readonly Card[]; play: Play }): VNode {
  return (
    <button class={classes('meld-button', { hinted })} onClick={make}>
      <span role="img" aria-label={`Add to ${meldName(cards)}`}>
        <Spread cards={cards} />
      </span>
    </button>
  );
}
