import type { VNode } from 'preact';
import { cardName, type Card } from './card.ts';
import { Court } from './Court.tsx';
import { Suit } from './Suit.tsx';
import './card.css';

const INDICES = 'A 2 3 4 5 6 7 8 9 10 J Q K'.split(' ');

/** For the ace to the ten: the heights of the pips in each side column, and in the middle one. */
const LAYOUTS: [sides: number[], middle: number[]][] = [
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

export function CardFace({ card }: { card: Card }): VNode {
  const [rank, suit] = card;
  return (
    <svg class={suit % 2 ? 'card black' : 'card red'} viewBox="-50 -70 100 140" role="img" aria-label={cardName(card)}>
      {[0, 180].map((angle) => (
        <g key={angle} transform={`rotate(${angle})`}>
          <text x="-37" y="-45" {...(rank === 10 && { textLength: 22, lengthAdjust: 'spacingAndGlyphs' })}>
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
  const [sides = [], middle = []] = LAYOUTS[rank - 1] ?? [];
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
