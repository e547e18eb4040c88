import { recordOf, type GameRecord } from '../engine/record.ts';
import { readHistory } from '../store/pages.ts';
import { requireFinished, requireViewer } from './access.ts';
import { currentGame } from './change.ts';
import type { Context, ViewRequest } from './context.ts';

export async function getRecord(context: Context, { id, caller }: ViewRequest): Promise<GameRecord> {
  const game = await currentGame(context, id);
  requireViewer(game, caller);
  requireFinished(game);
  return recordOf(game, (await readHistory(context.table, game, 0)).steps);
}
