import type { VNode } from 'preact';
import { classes } from '../../ui/classes.ts';
import './dice.css';

/** The places of each face's pips on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * A die. Face 0 is hidden.
 *
 * It is as wide as the CSS property `--die`. A face over 6 is shown as a number.
 */
export function Die({ face }: { face: number }): VNode {
  return (
    <svg
      class={`die face-${face}`}
      viewBox="0 0 100 100"
      role="img"
      aria-label={face ? `A die showing ${face}` : 'A die'}
    >
      {PIPS[face]?.map((place) => (
        <circle key={place} cx={26 + (place % 3) * 24} cy={26 + Math.floor(place / 3) * 24} r={face === 1 ? 14 : 9} />
      ))}
      {face === 0 && <path d="M39 39a11 11 0 1 1 17 9q-6 4-6 10M50 71v.1" />}
      {!PIPS[face] && (
        <text x="50" y="68">
          {face}
        </text>
      )}
    </svg>
  );
}

/**
 * A row of dice, which tumble when `roll` changes.
 *
 * They do so even to the same faces, so give it the version of the roll's event.
 */
export function Dice({ faces, roll }: { faces: readonly number[]; roll?: number }): VNode {
  return (
    <div key={roll} class={classes('dice', { rolled: roll })}>
      {faces.map((face, index) => (
        <Die key={index} face={face} />
      ))}
    </div>
  );
}
