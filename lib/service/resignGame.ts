import { withEvent } from '../engine/game.ts';
import { requireActive, requireSeat } from './access.ts';
import type { GameAnswer } from './answers.ts';
import { changeGame } from './change.ts';
import type { Context, GameRequest } from './context.ts';
import { answerWith } from './present.ts';

export async function resignGame(context: Context, { id, caller }: GameRequest): Promise<GameAnswer> {
  const change = await changeGame(context, id, (game, now) => {
    const seat = requireSeat(game, caller);
    if (game.position.out.includes(seat)) return game;
    requireActive(game);
    return withEvent(game, 'resign', seat, now);
  });
  return answerWith(context, caller, change);
}
