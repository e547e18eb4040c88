import type { VNode } from 'preact';
import { classes } from '../../ui/classes.ts';
import { meldName, type Card } from './card.ts';
import type { Play } from './plays.ts';
import { Spread } from './Spread.tsx';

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
