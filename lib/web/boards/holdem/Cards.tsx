import { classes, Suit } from 'parlour/board';
import { cardName, rankOf, suitOf } from 'parlour/cards';
import type { VNode } from 'preact';
import { INDICES } from '../cards/card.ts';

interface Props {
  cards: readonly number[];
  /** If it has any, the other cards are dimmed. */
  winning?: readonly number[];
}

/** Each has one large rank and one large suit, since a full table leaves no room for a card whose corner can be read. */
export function Cards({ cards, winning = [] }: Props): VNode {
  return (
    <span class="holdem-cards">
      {cards.map((card) => (
        <svg
          key={card}
          class={classes(suitOf(card) % 2 ? 'card black' : 'card red', {
            winning: winning.includes(card),
            idle: winning.length > 0 && !winning.includes(card),
          })}
          viewBox="-50 -70 100 140"
          role="img"
          aria-label={cardName(card)}
        >
          <text class="notranslate" y="-6">
            {INDICES[rankOf(card) - 1]}
          </text>
          <Suit suit={suitOf(card)} x={0} y={32} scale={2.7} />
        </svg>
      ))}
    </span>
  );
}
