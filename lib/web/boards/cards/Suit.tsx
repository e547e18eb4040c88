import type { VNode } from 'preact';

/** Diamonds, clubs, hearts and spades, each about 20 units across and centred on the origin. */
const SHAPES = [
  'M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z',
  'M0-10.6a4.8 4.8 0 0 1 3.4 8.2A4.8 4.8 0 1 1 1 4.2Q1.3 9 4 10.6H-4Q-1.3 9-1 4.2A4.8 4.8 0 1 1-3.4-2.4 4.8 4.8 0 0 1 0-10.6Z',
  'M0 10.5C-3 5-9.6 1-9.6-4.5a4.9 5.2 0 0 1 9.6-1.4 4.9 5.2 0 0 1 9.6 1.4C9.6 1 3 5 0 10.5Z',
  'M0-11C3-6 9.3-2.5 9.3 2.5a4.4 4.4 0 0 1-8.3 2Q1.3 9 4 10.6H-4Q-1.3 9-1 4.5A4.4 4.4 0 0 1-9.3 2.5C-9.3-2.5-3-6 0-11Z',
];

interface Props {
  suit: number;
  x: number;
  y: number;
  scale: number;
  upsideDown?: boolean;
}

export function Suit({ suit, x, y, scale, upsideDown }: Props): VNode {
  return <path d={SHAPES[suit]} transform={`translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`} />;
}
