import type { Catalogue } from '../../engine/catalogue.ts';
import { defaultOptions, type Move } from '../../engine/contract.ts';
import { outOf } from '../../engine/decisions.ts';
import { timestamp } from '../../engine/event.ts';
import { legalMovesOf, tryMove } from '../../engine/match.ts';
import { unwrap } from '../../engine/outcome.ts';
import { pick, seededRandom } from '../../engine/random.ts';
import { recordOf } from '../../engine/record.ts';
import type { CompleteRules } from '../../engine/rules.ts';
import { timersOf } from '../../engine/timers.ts';
import { settled, withStep, type Game } from '../../game/game.ts';
import { abandon, openGame, resign } from '../../game/lobby.ts';
import { withTimerFired } from '../../game/playOn.ts';
import { presentGame, presentSummary } from '../../service/play/present.ts';

/** Values by a short name for each. */
type Samples = Record<string, unknown>;

export interface Examples {
  /** The routes that describe the server are their own examples. */
  readonly answers: Record<string, Samples>;
  /** By the name of the route. */
  readonly bodies: Record<string, Samples>;
}

export const EXAMPLE_ID = '7G2K9QXM4TRB';
export const ADA = { id: '4N8W2HQZ6C0VJ5TD', name: 'Ada' };

const NOW = Date.UTC(2026, 0, 1, 12);
const CODE = 'K3V8QW1NZ6HD';
const MESSAGE = { id: 1, at: timestamp(NOW), seat: 0, playerId: ADA.id, name: ADA.name, text: 'Good luck' };
const RATING = { rating: 1712, games: 23 };
const MOVES_SHOWN = 2;
const MOVES_SEARCHED = 500;

/**
 * Games and moves come from the engine, so they cannot drift from what it does. That runs each game's own code, and an
 * example that it fails to give is left out, so that one game cannot take the document from the others.
 */
export function makeExamples(games: Catalogue, report: (fault: unknown) => void): Examples {
  function unlessFailing<T>(id: string, make: () => T): T[] {
    try {
      return [make()];
    } catch (cause) {
      report(new Error(`OpenAPI lacks an example of ${id}.`, { cause }));
      return [];
    }
  }
  const played = games.ids.flatMap((id) =>
    unlessFailing(id, () => ({ id, ...playSample(games.findRules(id) as CompleteRules) })),
  );
  const perGame = (sample: (game: Game, id: string) => object): Samples =>
    Object.fromEntries(played.flatMap(({ id, early }) => unlessFailing(id, () => [id, asJson(sample(early, id))])));

  const bodies: Examples['bodies'] = {
    signUp: { named: { name: ADA.name } },
    renewToken: { renamed: { name: 'Ada L.' } },
    startGame: perGame(({ match: { setup } }, rules) => ({ rules, options: setup.options, turnSeconds: 60 })),
    quickMatch: perGame((_, rules) => ({ rules })),
    joinGame: { nonce: { nonce: 'south' }, seat: { seat: 1 } },
    rematchGame: { nonce: { nonce: 'north' } },
    addBot: { seated: { level: 'medium', seat: 1 } },
    unseatPlayer: { second: { seat: 1 } },
    undoLastMove: { seen: { version: 7 } },
    sendChat: { greeting: { text: MESSAGE.text } },
    reportPlayer: { rude: { reason: 'name', text: 'That name is a slur.' } },
    claimIdentity: { provider: { token: 'header.payload.signature' } },
    redeemLink: { typed: { code: CODE } },
  };
  for (const { id, firstOfEach } of played) {
    for (const [name, body] of firstOfEach) (bodies[name] ??= {})[id] = body;
  }

  const answers: Examples['answers'] = {
    Health: { local: { ok: true, socketUrl: 'ws://localhost:3000' } },
    Session: { guest: { player: ADA, token: 'header.payload.signature', expiresAt: '2027-01-01T12:00:00.000Z' } },
    Me: { guest: { player: ADA } },
    Link: { fresh: { code: CODE, expiresAt: '2026-01-01T12:10:00.000Z' } },
    Profile: { rated: { player: ADA, ratings: { [games.ids[0] ?? '']: { ...RATING, provisional: false } } } },
    Leaderboard: { short: { players: [{ place: 1, player: ADA, ...RATING }], cursor: null } },
    Opponents: { one: { opponents: [{ player: ADA, gameId: EXAMPLE_ID, rules: games.ids[0], at: MESSAGE.at }] } },
    SentReport: { made: { report: { id: CODE, at: MESSAGE.at } } },
    Chat: { greeting: { messages: [MESSAGE] } },
    SentMessage: { greeting: { message: MESSAGE } },
    Game: perGame((game) => presentGame(game, ADA.id, game.history.steps.slice(-MOVES_SHOWN), NOW)),
    GameList: perGame((game) => ({ games: [presentSummary(game, ADA.id, NOW)], cursor: null })),
    Hint: perGame((game) => ({ move: legalMovesOf(game.match)[0] })),
    Record: perGame((game) => {
      const finished = game.match.position.holders ? abandon(game, NOW) : resignedToTheEnd(game);
      return recordOf(finished.match, finished.history.steps);
    }),
    Analysis: { 'nobody-moved': { moves: [] } },
  };
  return { answers, bodies };
}

/** Plays at random until every kind of move has been seen. `early` is a few moves in, with Ada on turn. */
function playSample(rules: CompleteRules): { early: Game; firstOfEach: Map<string, Move & { version: number }> } {
  const { contract } = rules;
  const random = seededRandom(contract.id);
  const firstOfEach = new Map<string, Move & { version: number }>();
  let game = openSample(rules);
  let early = game;
  const shownAt = game.match.position.version + MOVES_SHOWN;
  for (let count = 0; count < MOVES_SEARCHED; count++) {
    const { turn, version } = game.match.position;
    if (turn === null) {
      const [timer] = timersOf(game.match);
      if (!timer) break;
      game = settled(withTimerFired(game, timer.name, NOW), NOW);
      continue;
    }
    if (turn === 0 && early.match.position.version < shownAt) early = game;
    if (early.match.position.version >= shownAt && firstOfEach.size === Object.keys(contract.moves).length) break;
    const legalMoves = legalMovesOf(game.match);
    for (const move of legalMoves)
      if (!firstOfEach.has(move.move)) firstOfEach.set(move.move, asJson({ ...move, version }));
    game = settled(withStep(game, unwrap(tryMove(game.match, turn, pick(legalMoves, random), NOW))), NOW);
  }
  return { early, firstOfEach };
}

/** One resignation ends only a game for two. Ada's comes last. */
function resignedToTheEnd(game: Game): Game {
  return game.match.setup.seats.reduceRight(
    (now, _, seat) =>
      now.match.position.result || outOf(now.match).includes(seat) ? now : settled(resign(now, seat, NOW), NOW),
    game,
  );
}

/** Throws now on what the document could not be written with later. */
function asJson<T extends object>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

function openSample(rules: CompleteRules): Game {
  const seats = Array.from({ length: rules.contract.players.min }, (_, seat) =>
    seat === 0
      ? { playerId: ADA.id, name: ADA.name, nonce: 'north' }
      : { playerId: `9B3XK7M1PRE5GYA${seat}`, name: `Guest ${seat}`, nonce: '' },
  );
  const setup = { id: EXAMPLE_ID, rules, options: defaultOptions(rules.contract), seed: '5eed'.repeat(16), seats };
  const settings = { visibility: 'public', hints: true, turnSeconds: 60 } as const;
  return settled(openGame({ setup, settings }, NOW), NOW);
}
