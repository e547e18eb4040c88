import type { ComponentChildren, VNode } from 'preact';
import { cardName, idOf } from '../../../rules/deck.ts';
import { asCard, INDICES, type CardLike } from './card.ts';
import './card.css';

/** For the ace to the ten: the heights of the pips in each side column, and in the middle one. */
const PIP_LAYOUTS: [sides: number[], middle: number[]][] = [
  [[], [0]],
  [[], [-42, 42]],
  [[], [-42, 0, 42]],
  [[-42, 42], []],
  [[-42, 42], [0]],
  [[-42, 0, 42], []],
  [[-42, 0, 42], [-21]],
  [
    [-42, 0, 42],
    [-21, 21],
  ],
  [[-42, -14, 14, 42], [0]],
  [
    [-42, -14, 14, 42],
    [-28, 28],
  ],
];

/**
 * A card of the standard deck.
 *
 * It is as wide as the CSS property `--card`.
 */
export function CardFace({ card }: { card: CardLike }): VNode {
  const [rank, suit] = asCard(card);
  const name = cardName(idOf(rank, suit));
  return (
    <svg class={suit % 2 ? 'card black' : 'card red'} viewBox="-50 -70 100 140" role="img" aria-label={name}>
      {[0, 180].map((angle) => (
        <g key={angle} transform={`rotate(${angle})`}>
          <text
            class="notranslate"
            x="-37"
            y="-45"
            {...(rank === 10 && { textLength: 22, lengthAdjust: 'spacingAndGlyphs' })}
          >
            {INDICES[rank - 1]}
          </text>
          <Suit suit={suit} x={-37} y={-30} scale={0.82} />
        </g>
      ))}
      {rank > 10 ? <Court rank={rank} suit={suit} /> : <Pips rank={rank} suit={suit} />}
    </svg>
  );
}

function Pips({ rank, suit }: { rank: number; suit: number }): VNode {
  const [sides = [], middle = []] = PIP_LAYOUTS[rank - 1] ?? [];
  const column = (x: number, heights: number[]): VNode[] =>
    heights.map((y) => <Suit key={y} suit={suit} x={x} y={y} scale={rank === 1 ? 2.3 : 0.95} upsideDown={y > 0} />);
  return (
    <>
      {column(-15.5, sides)}
      {column(0, middle)}
      {column(15.5, sides)}
    </>
  );
}

/** The back of a card. */
export function CardBack(): VNode {
  return <span class="card back" />;
}

/** A card with any number or sign on it, for a deck of your own. */
export function BlankCard({
  index,
  children = index,
}: {
  index: string | number;
  children?: ComponentChildren;
}): VNode {
  return (
    <span class="card blank">
      <small aria-hidden={children === index} translate={false}>
        {index}
      </small>
      {children}
    </span>
  );
}

/** Cards that lie face up, each showing its corner. */
export function Spread({ cards }: { cards: readonly CardLike[] }): VNode {
  return (
    <span class="spread">
      {cards.map((card) => (
        <CardFace key={String(card)} card={card} />
      ))}
    </span>
  );
}

/** Diamonds, clubs, hearts and spades, each about 20 units across and centred on the origin. */
const SUIT_SHAPES = [
  'M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z',
  'M0-10.6a4.8 4.8 0 0 1 3.4 8.2A4.8 4.8 0 1 1 1 4.2Q1.3 9 4 10.6H-4Q-1.3 9-1 4.2A4.8 4.8 0 1 1-3.4-2.4 4.8 4.8 0 0 1 0-10.6Z',
  'M0 10.5C-3 5-9.6 1-9.6-4.5a4.9 5.2 0 0 1 9.6-1.4 4.9 5.2 0 0 1 9.6 1.4C9.6 1 3 5 0 10.5Z',
  'M0-11C3-6 9.3-2.5 9.3 2.5a4.4 4.4 0 0 1-8.3 2Q1.3 9 4 10.6H-4Q-1.3 9-1 4.5A4.4 4.4 0 0 1-9.3 2.5C-9.3-2.5-3-6 0-11Z',
];

interface SuitProps {
  suit: number;
  x: number;
  y: number;
  scale: number;
  upsideDown?: boolean;
}

/**
 * A suit's sign, inside an `<svg>`.
 *
 * At `scale` 1 it is about 20 units across.
 */
export function Suit({ suit, x, y, scale, upsideDown }: SuitProps): VNode {
  return <path d={SUIT_SHAPES[suit]} transform={`translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`} />;
}

type Layer = [paint: string, path: string];

const ROBE: Layer[] = [
  ['robe', 'M-24 0v-9q2-9 15-13h18q13 4 15 13v9Z'],
  ['trim', 'M-10-22-5 0H5l5-22Z'],
  ['gold', 'M-9-22-14-20-8 0h3ZM9-22l5 2L8 0H5ZM0-12l2.5 4L0-4l-2.5-4Z'],
];
const FACE: Layer[] = [
  ['skin', 'M-7.5-41h15v10q0 9-7.5 10-7.5-1-7.5-10Z'],
  ['line', 'M-5-35.5h3M2-35.5h3M.3-35l1 4.5h-2'],
];

/** The jack, the queen and the king, from the back layer to the front. */
const FIGURES: Layer[][] = [
  [
    ['gold', 'M-8-42q-5 9-3 15-3 4 2 5h18q5-1 2-5 2-6-3-15Z'],
    ...ROBE,
    ...FACE,
    ['line', 'M-2-26.5h4'],
    ['skin', 'M3-46q4-9 13-7-2 7-11 9Z'],
    ['robe', 'M-11-42q-4-8 8-8 14 0 14 8Z'],
    ['trim', 'M-10-43h20v3.5h-20Z'],
    ['gold', 'M18 0v-34h-3l4-12 4 12h-3V0Z'],
  ],
  [
    ['trim', 'M-8-43q-6 6-5 15 0 5-3 9h32q-3-4-3-9 1-9-5-15Z'],
    ...ROBE,
    ...FACE,
    ['robe', 'M-2.2-26.8q2.2-1.2 4.4 0-2.2 2.2-4.4 0Z'],
    ['gold', 'M-9-40l-2-9q4 4 6 3l5-7 5 7q2 1 6-3l-2 9q-9-3-18 0Z'],
    ['line', 'M19-12v-16'],
    ['gold', 'M19-35a2 2 0 1 1 3 3 2 2 0 1 1-3 3 2 2 0 1 1-3-3 2 2 0 1 1 3-3Z'],
  ],
  [
    ['grey', 'M-8-42q-5 8-3 14-3 4 2 6h18q5-2 2-6 2-6-3-14Z'],
    ...ROBE,
    ...FACE,
    ['grey', 'M-7.5-31q3 3 7.5 1.5Q4.5-28 7.5-31 8-19 0-14-8-19-7.5-31Z'],
    ['line', 'M-2-26h4'],
    ['gold', 'M-9-40l-3-12 6 5 2-6 4 5 4-5 2 6 6-5-3 12Z'],
    ['robe', 'M-9-42h18v2.5h-18Z'],
    ['grey', 'M17.5-14v-31l2-5 2 5v31Z'],
    ['gold', 'M15-15h9v2.5h-3V-3h-3v-9.5h-3Z'],
  ],
];

/** A double-headed figure, centred on the origin. */
function Court({ rank, suit }: { rank: number; suit: number }): VNode {
  return (
    <>
      <rect class="frame" x="-25" y="-56" width="50" height="112" rx="2" />
      {[0, 180].map((angle) => (
        <g key={angle} transform={`rotate(${angle})`}>
          {FIGURES[rank - 11]?.map(([paint, path]) => (
            <path key={path} class={`court ${paint}`} d={path} />
          ))}
          <Suit suit={suit} x={-18.5} y={-47} scale={0.48} />
        </g>
      ))}
    </>
  );
}
