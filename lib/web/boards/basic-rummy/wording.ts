import type { GameEvent } from 'parlour/client';
import { counted } from '../../ui/words.ts';
import type { Started, Who } from '../board.ts';
import { describeCardEvent } from '../cards/wording.ts';
import { dealEndOf, isFailedDraw, type DealEnded } from './deals.ts';

export function describeEvent(event: GameEvent<'basic-rummy'>, who: Who): string {
  const ended = dealEndOf(event);
  const deed = isFailedDraw(event) ? `${who(event.seat)} found no card to draw.` : describeCardEvent(event, who);
  return ended ? `${deed} ${describeDealEnd(ended, who)}` : deed;
}

export function explainEnd(
  { options, scores }: Started<'basic-rummy'>,
  last: GameEvent<'basic-rummy'>,
  who: Who,
): string {
  const ended = dealEndOf(last);
  if (!ended) return '';
  const total = `That makes ${scores?.[ended.winner ?? 0]}, and the first to ${options.target} wins.`;
  return `${describeDealEnd(ended, who)} ${options.target === 0 ? 'This was a game of one deal.' : total}`;
}

export function describeDealEnd({ winner, points, hands }: DealEnded, who: Who): string {
  if (winner === null) return 'The deal ran out with no score.';
  const faceValue = hands.flat().reduce((sum, [rank]) => sum + Math.min(rank, 10), 0);
  const how = points > faceValue ? 'went out in one turn and scored double:' : 'went out and scored';
  return `${who(winner)} ${how} ${counted(points, 'point')}.`;
}
