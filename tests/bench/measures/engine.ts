import { randomBytes } from 'node:crypto';
import { alternate, compared } from '../rounds.ts';

const ROUND_MS = 1000;

export async function* engine({ path }) {
  const { playMove, startMatch } = await import(path('dist/library/engine.js'));
  const { pig } = await import(path('dist/library/pig.js'));
  const peer = await import('../peer/contender.js');

  function playOurs() {
    let moves = 0;
    for (let match = startMatch(pig, { seed: randomBytes(32).toString('hex') }); !match.position.result; moves++) {
      ({ match } = playMove(match, { move: match.position.state.turnTotal < 20 ? 'roll' : 'hold' }).value);
    }
    return moves;
  }

  const rates = await alternate('Engine', 7, { ours: () => rateOf(playOurs), peer: () => rateOf(peer.playInEngine) });
  yield compared('Pig moves a second in the engine', rates.ours, ['peer', rates.peer], { atLeast: 50 });
}

function rateOf(playGame) {
  const startedAt = performance.now();
  let moves = 0;
  while (performance.now() - startedAt < ROUND_MS) moves += playGame();
  return (moves * 1000) / (performance.now() - startedAt);
}
