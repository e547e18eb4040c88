import { createClient } from '../../lib/client/index.ts';
import { sdkConnection } from '../../lib/store/connection.ts';
import { openTable } from '../../lib/store/table.ts';
import { testStage } from '../../lib/testing/stage/testStage.ts';
import { startDatabaseProxy } from '../support/databaseProxy.ts';

/** Counts the table's calls for each of 100 moves. The handlers run here, on the server's table, so that no sweep is counted. */
export async function callsOfAMove(measure, { dynamodb }, { games, settings, before, play }) {
  const proxy = await startDatabaseProxy(dynamodb);
  const table = openTable('parlour', sdkConnection(proxy.url));
  const stage = testStage(games, {}, { table });
  const players = [0, 1].map(() => createClient(stage));
  for (const player of players) await player.signUp();
  const { id } = await players[0].startGame(settings);
  let game = await players[1].joinGame(id);
  await before?.(players[0]);

  const costs = new Set();
  for (let moves = 0; moves < 100; moves++) {
    proxy.calls = [];
    game = await play(players[game.turn], game);
    // Any game writes a page every 16 events.
    const calls = proxy.calls.filter(({ isWrite, sk }) => !(isWrite && sk?.startsWith('page#')));
    const writes = calls.filter(({ isWrite }) => isWrite).length;
    costs.add(`${calls.length - writes} and ${writes}`);
  }
  table.connection.close();
  await proxy.stop();
  const [ours, target] = [[...costs].join(', or '), '1 and 1'];
  return { measure, ours, target, met: ours === target };
}
