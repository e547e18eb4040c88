import type { GameEvent } from 'parlour/client';
import type { Who } from '../board.ts';

export function describeEvent(event: GameEvent<'pig'>, who: Who): string {
  const name = who(event.seat);
  if (event.type === 'hold') return `${name} held and banked ${event.banked}, for a score of ${event.scoreTotal}.`;
  if (event.type !== 'roll') return '';
  if (isWipeOut(event.dice)) return `${name} rolled two 1s and went back to 0.`;
  const rolled = `${name} rolled ${event.dice.map((face) => `a ${face}`).join(' and ')}`;
  if (event.bust) return `${rolled} and lost the turn.`;
  return event.result ? `${rolled} and reached ${event.scoreTotal}.` : `${rolled}: ${event.turnTotal} at stake.`;
}

export function isWipeOut([first, second]: readonly number[]): boolean {
  return first === 1 && second === 1;
}
