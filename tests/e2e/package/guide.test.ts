// These tests follow the guide and then docs/versions.md, on the installed package, so each builds on those before it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeInBrowser } from '../../support/browser.ts';
import { docBlocks } from '../../support/docBlocks.ts';
import { signUp } from '../../support/players.ts';
import { startServer, type Server } from '../../support/server.ts';
import { applyEdit } from '../docs/edits.ts';
import { projectLike, run } from './projects.ts';

jest.setTimeout(600_000);

const GUIDE = 'docs/adding-a-game.md';

const blocks = docBlocks(GUIDE);
const versions = docBlocks('docs/versions.md');
const startingWith = (text, among = blocks) => among.find(({ code }) => code.startsWith(text));
const [raiseLimit, listEarlier, rollBack, retire] = versions.filter(({ language }) => language === 'diff');

let folder: string;
let server: Server;
let players;

beforeAll(async () => {
  folder = await projectLike('docs/examples/ferry');
  await restartAfter();
  players = await Promise.all(['Ada', 'Bo', 'Cy', 'Di'].map((name) => signUp(server.url, name)));
});
afterAll(() => server?.stop());

/** On the same port each time, so that the players of one run can go on in the next. */
async function restartAfter(...edits) {
  await server?.stop();
  for (const edit of edits) applyEdit(folder, edit);
  const data = join(folder, '.parlour');
  server = await startServer({ command: ['npm', 'start', '--'], cwd: folder, data, port: server?.port });
}

async function seat(count, options) {
  const { id } = await players[0].post('/games', { rules: 'ferry', players: count, options });
  for (const player of players.slice(1, count)) await player.post(`/games/${id}/join`);
  return { id, load: 0 };
}

/** Weighs as soon as the load is over 20, so that most weighings fall between the old limit and the new. */
async function playOn(table, moves = Infinity) {
  let game = await players[0].get(`/games/${table.id}`);
  for (let made = 0; made < moves && game.status === 'active'; made++) {
    const player = players[game.turn];
    game = await player.get(`/games/${table.id}`);
    const move = table.load > 20 ? { move: 'weigh' } : game.legalMoves[0];
    table.load = move.move === 'stow' ? table.load + move.crate : 0;
    game = await player.move(game, move);
  }
  return game;
}

async function verifiedRecord({ id }) {
  const record = await players[0].get(`/games/${id}/record`);
  writeFileSync(join(folder, 'record.json'), JSON.stringify(record));
  expect(run(folder, 'npx parlour verify record.json')).toContain(`Verified: Ferry game ${id}.`);
  return record;
}

const ofType = (type, { events }) => events.filter((event) => event.type === type);

/** Plays a game to its end, and gives its version and how it judged the loads between the two limits. */
async function finish(table) {
  const { version: resumedAt } = await players[0].get(`/games/${table.id}`);
  expect(await playOn(table)).toMatchObject({ result: { reason: 'won' } });
  const record = await verifiedRecord(table);
  const disputed = ofType('weigh', record).filter(
    ({ version, total }) => version > resumedAt && total > 20 && total <= 25,
  );
  return { rulesVersion: record.rulesVersion, overloaded: [...new Set(disputed.map((event) => event.overloaded))] };
}

const UNDER_VERSION_1 = { rulesVersion: 1, overloaded: [true] };
const UNDER_VERSION_2 = { rulesVersion: 2, overloaded: [false] };

it("turns a new project into Ferry by the guide's steps", async () => {
  const own = await projectLike();
  mkdirSync(join(own, 'games/ferry'));
  for (const { name, code } of blocks) if (name) writeFileSync(join(own, name), code);
  run(own, startingWith('rm -r').code);
  expect(run(own, startingWith('npm run typecheck').code)).toContain('Test Suites: 1 passed, 1 total');

  const started = await startServer({ command: ['npm', 'start', '--'], cwd: own });
  try {
    const event = JSON.parse(run(own, startingWith('API=', docBlocks(GUIDE, started)).code));
    expect(event).toMatchObject({ type: 'stow', seat: 0, crate: expect.any(Number) });
  } finally {
    await started.stop();
  }
});

describe('the example project', () => {
  it('type-checks, and passes its tests', () => {
    expect(run(folder, startingWith('npm run typecheck').code)).toContain('Test Suites: 2 passed, 2 total');
  });
});

describe('a server with the new game', () => {
  it('lists it, and describes its moves in OpenAPI', async () => {
    const { rules } = await players[0].get('/rules');
    expect(rules[0]).toMatchObject({
      id: 'ferry',
      bots: ['easy', 'medium', 'hard'],
      moves: { stow: { required: ['crate'] }, weigh: {} },
    });
    const { paths, components } = await players[0].get('/openapi.json');
    expect(paths['/v1/games/{id}/moves/stow'].post.operationId).toBe('stow');
    expect(components.schemas.FerryView.required).toEqual(['limit', 'aboard', 'hand']);
  });

  describe('when four play it to the end and one resigns on the way', () => {
    let record, seenByAda;

    beforeAll(async () => {
      const table = await seat(4, { target: 80 });
      const { turn } = await playOn(table, 12);
      await players[turn].post(`/games/${table.id}/resign`);
      await playOn(table);
      record = await verifiedRecord(table);
      seenByAda = await players[0].get(`/games/${table.id}?since=0`);
    });

    it('reshuffles when the deck runs out', () => {
      const inDeck = 32 - 4 * 3;
      expect(ofType('stow', record).findIndex((event) => event.reshuffled)).toBe(inDeck);
    });

    it('turns round at each heavy crate, skips the seat that left, and lets the loser of a weighing start', () => {
      let direction = 1;
      let left;
      let lastToStow;
      const from = (seat) => ((seat + 4) % 4 === left ? from(seat + direction) : (seat + 4) % 4);
      const inPlay = record.events.filter(({ turn }) => turn !== null).slice(1);
      const turns = inPlay.map(({ type, seat, size, overloaded }) => {
        if (type === 'resign') return from((left = seat));
        if (type === 'weigh') return from(overloaded ? lastToStow : seat);
        lastToStow = seat;
        if (size === 'heavy') direction = -direction;
        return from(seat + direction);
      });
      expect(inPlay.map((event) => event.turn)).toEqual(turns);
      expect(ofType('stow', record).some(({ seat, turn }) => (turn + 1) % 4 === seat)).toBe(true);
      expect(record.result.reason).toBe('won');
      expect(record.seats[left].out).toBe(true);
    });

    it("shows a crate's weight to the player who stowed it, and to the others only in the Record", () => {
      const own = ofType('stow', record).map(({ seat, crate }) => (seat === 0 ? crate : undefined));
      expect(ofType('stow', seenByAda).map((event) => event.crate)).toEqual(own);
      expect(ofType('stow', record).every((event) => event.crate > 0)).toBe(true);
    });
  });
});

describeInBrowser("the game's board", (venue) => {
  it('stows a crate', async () => {
    await venue.server.stop();
    venue.server = { ...server, stop: async () => null };
    const table = await seat(3);
    const page = await venue.visit({ token: players[0].token, at: `/#/game/${table.id}` });
    const { crate } = (await players[0].get(`/games/${table.id}`)).legalMoves.at(-1);

    await page.getByRole('button', { name: `Stow the ${crate}` }).click();

    await page.getByText(`Aboard: ${crate}`).waitFor();
    expect((await players[1].get(`/games/${table.id}`)).view.aboard).toEqual([crate > 4 ? 'heavy' : 'light']);
  });
});

describe('changing the rules', () => {
  async function begun() {
    const table = await seat(3, { target: 100 });
    await playOn(table, 8);
    return table;
  }

  it('finishes an old game under the old rules, and gives a new game the new ones', async () => {
    const old = await begun();

    run(folder, startingWith('mkdir ', versions).code);
    await restartAfter(raiseLimit, listEarlier);

    expect(await finish(old)).toEqual(UNDER_VERSION_1);
    expect(await finish(await begun())).toEqual(UNDER_VERSION_2);
  });

  it('does the same the other way round after a rollback', async () => {
    const old = await begun();

    await restartAfter(rollBack);

    expect(await finish(old)).toEqual(UNDER_VERSION_2);
    expect(await finish(await begun())).toEqual(UNDER_VERSION_1);
  });

  it('finishes a game that is retired, and starts no other', async () => {
    const old = await begun();

    await restartAfter(retire);

    expect(await finish(old)).toEqual(UNDER_VERSION_1);
    await expect(begun()).rejects.toThrow(/: 4\d\d /);
    await expect(players[0].post(`/games/${old.id}/rematch`)).rejects.toThrow(/: 4\d\d /);
  });
});
