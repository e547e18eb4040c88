import type { FunctionComponent, TargetedKeyboardEvent, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { classes } from '../../ui/classes.ts';
import { useKeptFocus } from '../../ui/focus.ts';
import type { CardLike } from '../cards/card.ts';
import { CardFace } from '../cards/CardFace.tsx';
import './hand.css';

/** Every list but `cards` is of ids. */
interface Props {
  /** In the order in which they are shown. No two may have one id. */
  cards: readonly CardLike[];
  /** Gets the card's id. Without it no card can be pressed. */
  onPress?: ((card: number) => void) | false;
  /** The only cards that can be pressed. While there are any, the others are dimmed. */
  playable?: readonly number[];
  /** Raised. Give it, even empty, when a press only selects, so that several can be pressed quickly. */
  selected?: readonly number[];
  hinted?: readonly number[];
  /** Just drawn or received. */
  fresh?: readonly number[];
  dotted?: { cards: readonly number[]; meaning: string };
  /** Neighbours that belong together, such as melds. They are underlined and set apart, and the hand stays in one row. */
  groups?: readonly { cards: readonly number[]; name: string }[];
  /** Draws a card of a deck of your own. */
  Face?: FunctionComponent<{ card: number }>;
}

const MAX_CARDS_IN_ROW = { narrow: 11, wide: 20 };

/**
 * The player's `cards`, fanned. `onPress` gets a card's id. `playable`, `selected` and `hinted` are lists of ids, and
 * `Face` draws a deck of your own.
 *
 * It is one stop for the Tab key, with the arrow keys inside it.
 */
export function Hand(props: Props): VNode | null {
  const { onPress, playable, selected, hinted, fresh, dotted, groups, Face = CardFace } = props;
  const cards = props.cards.map((card) => (typeof card === 'number' ? card : card[2]));
  // The stop stays with its card as the hand is sorted or grows. When that card is played, it passes to a neighbour.
  const [visited, setVisited] = useState<number>();
  const lastStop = useRef(0);
  useKeptFocus('.hand', '.hand [tabindex="0"]');
  if (cards.length === 0) return null;

  const place = cards.findIndex((card) => card === visited);
  const tabStop = (lastStop.current = place < 0 ? Math.min(lastStop.current, cards.length - 1) : place);
  const evenRow = (most: number): number => Math.max(2, Math.ceil(cards.length / Math.ceil(cards.length / most)));
  const groupOf = (card: number | undefined): string | undefined =>
    groups?.find((group) => group.cards.some((each) => each === card))?.name;
  const endsGroup = (index: number): boolean => groupOf(cards[index]) !== groupOf(cards[index + 1]);
  const columns = cards.slice(0, -1).map((_, index) => `minmax(0, ${endsGroup(index) ? 'var(--apart)' : '1fr'})`);
  const style = groups
    ? { gridTemplateColumns: `${columns.join(' ')} var(--card)` }
    : { '--narrow-row': evenRow(MAX_CARDS_IN_ROW.narrow), '--wide-row': evenRow(MAX_CARDS_IN_ROW.wide) };

  const moveFocus = (event: TargetedKeyboardEvent<HTMLDivElement>): void => {
    const targets: Record<string, number> = { ArrowLeft: tabStop - 1, ArrowRight: tabStop + 1, Home: 0, End: -1 };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll('button')[(target + cards.length) % cards.length]?.focus();
  };

  return (
    <div
      class={classes('hand', { grouped: groups })}
      role="toolbar"
      aria-label="Your hand"
      style={style}
      onKeyDown={moveFocus}
    >
      {cards.map((card, index) => {
        const press = (playable?.includes(card) ?? true) && onPress;
        const marks = {
          barred: playable?.length && !playable.includes(card),
          dotted: dotted?.cards.includes(card),
          'in-group': groupOf(card),
          'ends-group': groupOf(card) && endsGroup(index),
          fresh: fresh?.includes(card),
          hinted: hinted?.includes(card),
        };
        return (
          <button
            key={card}
            class={classes('in-hand', marks)}
            tabIndex={index === tabStop ? 0 : -1}
            title={[groupOf(card), marks.dotted && dotted?.meaning].filter(Boolean).join('. ') || undefined}
            aria-pressed={selected?.includes(card)}
            aria-disabled={!press}
            onFocus={() => setVisited(card)}
            onClick={() => press && press(card)}
          >
            <Face card={card} />
          </button>
        );
      })}
    </div>
  );
}
