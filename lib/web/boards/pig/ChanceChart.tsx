import type { VNode } from 'preact';
import { percent } from '../../ui/words.ts';

interface Props {
  points: readonly { chance: number; mistakeBy: number | null }[];
  /** The seat whose chance it is. */
  side: number;
}

export function ChanceChart({ points, side }: Props): VNode {
  const chances = points.map(({ chance }) => chance);
  const x = (index: number): number => (100 * index) / Math.max(1, points.length - 1);
  const y = (chance: number): number => 100 * (1 - chance);
  const line = chances.map((chance, index) => `${x(index)},${y(chance)}`).join(' ');
  const range = `The chance ranged from ${percent(Math.min(...chances))} to ${percent(Math.max(...chances))}.`;
  return (
    <svg class="chance-chart" role="img" aria-label={range}>
      {[0, 0.5, 1].map((chance) => (
        <g key={chance}>
          <line x2="100%" y1={`${y(chance)}%`} y2={`${y(chance)}%`} />
          <text x="-8" y={`${y(chance)}%`}>
            {percent(chance)}
          </text>
        </g>
      ))}
      {/* Only the line is stretched to fit, so that the marks stay round and the labels legible. */}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <polygon points={`0,50 ${line} ${x(points.length - 1)},50`} />
        <polyline points={line} />
      </svg>
      {points.map(
        ({ chance, mistakeBy }, index) =>
          mistakeBy !== null && (
            <circle
              key={index}
              class={mistakeBy === side ? 'own' : 'theirs'}
              cx={`${x(index)}%`}
              cy={`${y(chance)}%`}
              r="4.5"
            />
          ),
      )}
    </svg>
  );
}
