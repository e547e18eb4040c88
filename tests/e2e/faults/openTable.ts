// A table of Hold'em for the club's coins, at which people come and go during play.
import { pick } from '../../../lib/engine/random.ts';
import { openBooks } from '../coins/books.ts';
import { at } from '../../support/play.ts';
import { ok, outcome } from '../../support/stage.ts';
import { banAndLift } from './errands.ts';
import { create } from './meeting.ts';
import { operate, race, signUp, watch } from './players.ts';
import { takeTurn, untilDue } from './playGame.ts';

export const TABLE_KINDS = [
  'rival stakes',
  'stake refused by the hook',
  'left in a hand',
  'banned at a table',
  'showdown',
];

const SETTINGS = { rules: 'holdem', players: 3, visibility: 'public', options: { pauseSeconds: 1, bigBlind: 4 } };
/** The hook refuses whoever has too few coins, and the rules refuse the last of these after the hook has taken it. */
const STAKES = [40, 60, 100, 30];
const REFUSALS = ['403 not-allowed', '409 game-full', '409 game-not-waiting', '422 illegal-move'];

export async function playTable(run, random, turns) {
  const books = openBooks({ note: (what) => run.tally.add(what) });
  const [pauper, ...members] = await Promise.all([1, 2, 3, 4, 5].map(() => signUp(run, random)));
  for (const { id } of [pauper, ...members]) run.history.books.set(id, books);
  await Promise.all([...members, members[0]].map(async (member) => ok(await member.post('/v1/app/bonus', {}))));
  const ledger = Object.assign(await create(run, members[0], { ...SETTINGS, seatOptions: { chips: 100 } }), { books });
  books.gameIds.add(ledger.id);
  ledger.people.push(...[pauper, ...members].map(({ id }) => ({ id, seat: null })));

  async function sit(member, server) {
    const answer = await member.via(server).post(at(ledger, '/join'), { seatOptions: { chips: pick(STAKES, random) } });
    if (!REFUSALS.includes(outcome(answer))) run.history.seat(member, ok(answer));
    return answer;
  }
  if (outcome(await sit(pauper, 0)) === '403 not-allowed') run.tally.add('stake refused by the hook');

  const look = async () => ok(await pauper.get(at(ledger, '?since=-4')));
  let game = await look();
  // Two members watch whether they have a seat or not, so one socket is by turns a player's and a spectator's.
  const stops = [members[0], members[1], {}].map((each) => watch(run, each, game));
  try {
    for (let turn = 1; turn <= turns && game.status === 'active' && !run.isOver(); turn++) {
      const players = game.seats.map((seat) => run.players.get(seat?.playerId));
      const staying = players.filter((player, seat) => player && !game.seats[seat].out);
      const outside = members.filter((member) => !players.includes(member));
      if (players.includes(undefined) && (staying.length < 2 || random.below(3) === 0)) {
        await race(run, 'rival stakes', (server) => sit(pick(outside, random), server));
      } else if (game.turn !== null && staying.length > 1 && random.below(8) === 0) {
        const [leaver, isBan] = [
          pick(staying, random),
          !run.tally.counts['banned at a table'] || random.below(3) === 0,
        ];
        await (isBan ? banAndLift(run, leaver) : leaver.post(at(ledger, '/leave')).then(ok));
        run.tally.add(isBan ? 'banned at a table' : 'left in a hand');
      } else if (game.turn !== null) {
        game = await takeTurn({ run, random, ledger, players, hasClock: true }, game.turn, game);
        continue;
      } else await untilDue(game);
      game = await look();
    }
    if (ledger.shown.some((each) => each.game.view.shown.some(Boolean))) run.tally.add('showdown');
    await operate(run, 'endGame', ledger.id);
  } finally {
    for (const stop of stops) stop();
  }
  return ledger;
}
