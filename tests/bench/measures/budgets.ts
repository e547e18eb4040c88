import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import {
  legalMovesOf,
  MAX_EVENTS,
  pick,
  playMove,
  replay,
  seededRandom,
  startMatch,
  unwrap,
} from '../../../lib/engine/index.ts';
import { recordOf } from '../../../lib/engine/record.ts';
import { basicRummy } from '../../../lib/rules/basic-rummy/rules.ts';
import { idOf } from '../../../lib/rules/cards.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { firstPosition } from '../../../lib/engine/position.ts';
import { alternate, guard, limited, timed } from '../rounds.ts';

const seed = '00'.repeat(32);

export async function* budgets({ path }) {
  // Neither ever scores, so both games run to the limit.
  const endless = [
    [pig, (moves) => moves[0]],
    [
      basicRummy,
      (moves, random) =>
        pick(
          moves.filter(({ move }) => !move.startsWith('layDown')),
          random,
        ),
    ],
  ];
  for (const [rules, choose] of endless) {
    writeFileSync(path('record.json'), JSON.stringify(longestRecord(rules, choose)));
    const verify = () => execFileSync(process.execPath, [path('dist/cli/main.js'), 'verify', path('record.json')]);
    const { times } = await alternate('Verifying', 5, { times: () => timed(verify) });
    yield guard(limited(`\`parlour verify\` on 20,000 events of ${rules.contract.name}`, times, 2000, 'ms'));
  }

  // Eleven of a suit hold 45 runs, the most melds that any hand can.
  const hand = Array.from({ length: 11 }, (_, index) => idOf(index + 1, 0));
  const table = { ...startMatch(basicRummy, { seed }).position.state, phase: 'play', hands: [hand, []] };
  const listOften = () => Array.from({ length: 1000 }, () => basicRummy.legalMoves(table));
  const { times } = await alternate('Legal moves', 5, { times: async () => (await timed(listOften)) / 1000 });
  yield guard(limited("`legalMoves` for Basic Rummy's richest hand", times, 1, 'ms'));
}

function longestRecord(rules, choose) {
  const random = seededRandom('bench');
  let match = startMatch(rules, { seed, options: { target: 500 } });
  const opening = [
    { type: 'join', seat: 0 },
    { type: 'join', seat: 1 },
    { type: 'start', seat: null },
  ];
  const steps = replay(
    match.setup,
    firstPosition(0),
    opening.map((entry) => ({ ...entry, at: 0 })),
  );
  while (steps.length < MAX_EVENTS) {
    const played = unwrap(playMove(match, choose(legalMovesOf(match), random)));
    steps.push(played.step);
    match = played.match;
  }
  return recordOf(match, steps);
}
