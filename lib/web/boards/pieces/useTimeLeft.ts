import { timeLeft } from '../../game/time.ts';
import type { AnyGame } from '../board.ts';
import { useTicks } from './Countdown.tsx';

/** The seconds that the seat on turn has left, of its turn and of its bank. The component is redrawn as they run down. */
export function useTimeLeft(game: AnyGame): { turn: number; bank: number } {
  useTicks(!!game.deadline);
  return timeLeft(game);
}
