import { readFileSync } from 'node:fs';
import { openSocket, playToTheEnd, signUp } from '../../support/players.ts';
import { startPig } from '../driver.ts';
import { alternate, figure, limited, progress, spread } from '../rounds.ts';
import { load } from './http.ts';

const GAMES = [{ rules: 'pig' }, { rules: 'rummy' }, { rules: 'basic-rummy', options: { target: 0 } }];
const LOAD_ROUNDS = 8;

export async function* server({ serve }) {
  async function start(flags) {
    const startedAt = performance.now();
    const { stop } = await serve(flags);
    const ready = performance.now() - startedAt;
    await stop();
    return ready;
  }
  const { starts, project } = await alternate('Starting', 9, {
    starts: () => start([]),
    // To the workshop's copy of Parlour, the checkout is a project like any other.
    project: () => start(['--config', 'parlour.config.ts']),
  });
  yield limited('From `parlour serve` to ready', starts, 1000, 'ms');
  yield { measure: 'The same in a project, which is compiled first', ours: spread(project, 'ms') };

  const running = await serve();
  const peakMb = () => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${running.pid}/status`, 'utf8'))[1] / 1024;
  const whenReady = peakMb();
  progress('Memory: watched games against hard bots');
  for (const path of ['/', '/v1/openapi.json', '/v1/rules', '/v1/games'])
    await (await fetch(running.url + path)).text();
  await Promise.all(Array.from({ length: 16 }, (_, index) => playWatched(running, GAMES[index % GAMES.length])));
  for (let round = 1; round <= LOAD_ROUNDS; round++) {
    progress(`Memory: round ${round} of ${LOAD_ROUNDS} over HTTP`);
    await load(() => startPig(running));
  }
  yield {
    measure: "The local server's peak memory",
    ours: `${figure(peakMb())} MB`,
    against: `when ready: ${figure(whenReady)} MB`,
    target: 'under 250 MB',
    met: peakMb() < 250,
  };
  await running.stop();
}

async function playWatched({ url, socketUrl }, settings) {
  const player = await signUp(url);
  const { id } = await player.post('/games', { ...settings, bots: ['hard'] });
  const socket = await openSocket(socketUrl);
  await socket.ask(JSON.stringify({ action: 'watch', gameId: id, token: player.token }));
  await playToTheEnd(id, [player]);
  await player.get(`/games/${id}/record`);
  socket.close();
}
