import type { VNode } from 'preact';
import { Suit } from './Suit.tsx';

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
export function Court({ rank, suit }: { rank: number; suit: number }): VNode {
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
