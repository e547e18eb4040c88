import { requireViewer } from './access.ts';
import type { GameAnswer } from './answers.ts';
import { currentGame } from './change.ts';
import type { Context, ViewRequest } from './context.ts';
import { answerWith, MAX_EVENTS_SHOWN } from './present.ts';

/** A negative `since` counts back from the last event. */
export async function getGame(context: Context, request: ViewRequest & { since?: number }): Promise<GameAnswer> {
  const game = await currentGame(context, request.id);
  requireViewer(game, request.caller);
  const { version } = game.position;
  const asked = request.since ?? version;
  const since = asked < 0 ? Math.max(0, version + asked, version - MAX_EVENTS_SHOWN) : asked;
  return answerWith(context, request.caller, { game, since });
}
