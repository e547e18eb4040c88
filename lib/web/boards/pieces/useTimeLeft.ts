import { timeLeft } from '../../game/time.ts';
import type { AnyGame } from '../board.ts';
import { useTicks } from './Countdown.tsx';

/**
 * Gives `{ turn, bank }` in seconds for the seat on turn.
 *
 * The component is redrawn as they run down.
 */
export function useTimeLeft(game: AnyGame): { turn: number; bank: number } {
  useTicks(!!game.deadline);
  return timeLeft(game);
}
