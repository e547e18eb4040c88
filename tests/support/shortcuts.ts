// These bring a game to where a test begins. They play in the engine and write to the store, which is far quicker
// than a request for each move.
import { fireTimer, legalMovesOf, tryMove, viewOf } from '../../lib/engine/match.ts';
import { unwrap } from '../../lib/engine/outcome.ts';
import { pick, seededRandom } from '../../lib/engine/random.ts';
import { settled, withStep } from '../../lib/game/game.ts';
import { replaceGame } from '../../lib/store/games.ts';
import { at, seatedGame } from './play.ts';
import { ok } from './stage.ts';

const MOVES_A_WRITE = 160;

/** Takes a game of Pig to that version with empty holds. */
export async function lengthen(stage, { id }, version) {
  const { table } = stage.database;
  let stored = await stage.load(id);
  while (stored.game.match.position.version < version) {
    let { game } = stored;
    for (let made = 0; made < MOVES_A_WRITE && game.match.position.version < version; made++) {
      game = withStep(game, unwrap(tryMove(game.match, game.match.position.turn, { move: 'hold' }, stage.now())));
    }
    stored = await replaceGame(table, stored, { game });
  }
  // One more write pages the entries that the last one committed.
  const { position } = (await replaceGame(table, stored, stored)).game.match;
  return { id, status: 'active', version, turn: position.turn };
}

const random = seededRandom('any move');

/** Picks the kind of move first, or one with many arguments would crowd out the others. */
function anyMove({ legalMoves }) {
  const kind = pick([...new Set(legalMoves.map(({ move }) => move))], random);
  const ofKind = legalMoves.filter(({ move }) => move === kind);
  return pick(ofKind, random);
}

export const isMove = (name) => (step) => step.entry.move.move === name;

/** A game in which `player` can now make `move`, whose step fits `isWanted`. */
export async function reach(stage, settings, isWanted, choose = anyMove) {
  for (let tries = 0; tries < 100; tries++) {
    const { players, game: started } = await seatedGame(stage, settings);
    const stored = await stage.load(started.id);
    for (let { game } = stored; !game.match.position.result && game.history.steps.length < MOVES_A_WRITE;) {
      const { turn } = game.match.position;
      if (turn === null) {
        if (!game.match.position.timers?.length) break;
        game = settled(withStep(game, unwrap(fireTimer(game.match, undefined, stage.now())).step), stage.now());
        continue;
      }
      const moves = legalMovesOf(game.match, turn);
      const stepOf = (move) => unwrap(tryMove(game.match, turn, move, stage.now()));
      const move = moves.find((each) => isWanted(stepOf(each)));
      if (move) {
        await replaceGame(stage.database.table, stored, { game });
        return { players, player: players[turn], game: ok(await players[turn].get(at(started))), move };
      }
      const view = viewOf(game.match, turn);
      const step = stepOf(choose({ rules: settings.rules, you: turn, view, legalMoves: moves }));
      game = settled(withStep(game, step), stage.now());
    }
  }
  throw new Error(`No game of ${settings.rules} came to the move that was wanted.`);
}
