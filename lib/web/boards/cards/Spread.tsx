import type { VNode } from 'preact';
import { idOf, type Card } from './card.ts';
import { CardFace } from './CardFace.tsx';

/** Cards that lie face up, each showing its corner. */
export function Spread({ cards }: { cards: readonly Card[] }): VNode {
  return (
    <span class="spread">
      {cards.map((card) => (
        <CardFace key={idOf(card)} card={card} />
      ))}
    </span>
  );
}
