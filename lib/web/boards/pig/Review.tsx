import type { Analysis } from 'parlour/client';
import type { VNode } from 'preact';
import { useCallback } from 'preact/hooks';
import { nameAt } from '../../game/wording.ts';
import { parlour } from '../../state/session.ts';
import { usePolled } from '../../state/usePolled.ts';
import { counted, percent } from '../../ui/words.ts';
import type { Story } from '../board.ts';
import { standingBefore } from './turns.ts';
import './review.css';

type Decision = Analysis['moves'][number];

/** A choice that gives away less than a percentage point is too close to call a mistake. */
const MIN_MISTAKE_COST = 0.01;
const MAX_MISTAKES_LISTED = 3;

/** How the game went, against perfect play. The server has solved only the classic game. */
export function Review({ game, events }: Story<'pig'>): VNode | null {
  const { id, seats, options, result } = game;
  const isSolved = seats.length === 2 && options.target === 100 && options.dice === 1;
  const load = useCallback(async () => (isSolved && game.reveal ? (await parlour.analysis(id)).moves : []), [id]);
  const decisions = usePolled(load);
  if (!decisions?.length) return null;

  const side = game.you ?? 0;
  const isMistake = ({ cost }: Decision): boolean => cost >= MIN_MISTAKE_COST;
  const points = decisions.map((decision) => ({
    chance: decision.seat === side ? decision.winChance : 1 - decision.winChance,
    mistakeBy: isMistake(decision) ? decision.seat : null,
  }));
  if (result?.reason === 'won') points.push({ chance: result.winner === side ? 1 : 0, mistakeBy: null });

  const mistakesOf = (seat: number): Decision[] => decisions.filter((each) => each.seat === seat && isMistake(each));
  const worst = mistakesOf(side)
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MAX_MISTAKES_LISTED);
  const momentOf = ({ version, played }: Decision): string => {
    const { stake, scores } = standingBefore(events, version);
    const choice = played === 'roll' ? 'rolling' : 'holding';
    return `At ${scores[side] ?? 0} to ${scores[1 - side] ?? 0}, ${choice} with ${stake} at stake`;
  };
  return (
    <figure class="review">
      <figcaption>{game.you === null ? `${nameAt(game, side)}’s` : 'Your'} chance to win, move by move</figcaption>
      <ChanceChart points={points} side={side} />
      <p class="legend">
        {[side, 1 - side].map((seat) => (
          <span key={seat} class={seat === side ? 'own' : 'theirs'}>
            {nameAt(game, seat)} made {counted(mistakesOf(seat).length, 'mistake')}.{' '}
          </span>
        ))}
      </p>
      <ul>
        {worst.map((mistake) => (
          <li key={mistake.version}>
            {momentOf(mistake)} took the chance from {percent(mistake.winChance)} to{' '}
            {percent(mistake.winChance - mistake.cost)}. It was better to {mistake.best}.
          </li>
        ))}
      </ul>
    </figure>
  );
}

interface ChartProps {
  points: readonly { chance: number; mistakeBy: number | null }[];
  /** The seat whose chance it is. */
  side: number;
}

function ChanceChart({ points, side }: ChartProps): VNode {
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
