import { ok } from './stage.ts';

export const at = (game, rest = '') => `/v1/games/${game.id}${rest}`;

/** Signs up a player for each seat that is not a bot's, and seats them all. */
export async function seatedGame(stage, settings) {
  const players = await stage.signUpMany((settings.players ?? 2) - (settings.bots?.length ?? 0));
  let game = ok(await players[0].post('/v1/games', settings));
  for (const player of players.slice(1)) game = ok(await player.post(at(game, '/join')));
  return { players, game: ok(await players[0].get(at(game))) };
}

export function send(player, game, move) {
  return player.post(at(game, `/moves/${move.move}`), { ...move, version: game.version });
}

/** Lays down when it can and otherwise takes the first move, which ends any of the games soon enough. */
export function plainMove({ rules, legalMoves, view, you }) {
  if (rules === 'pig') return { move: view.players[you].turnTotal < 20 ? 'roll' : 'hold' };
  const held = (id) => view.hand.filter(([rank]) => rank === Math.ceil(id / 4)).length;
  const discards = legalMoves.filter(({ move }) => move === 'discardCard').sort((a, b) => held(a.card) - held(b.card));
  return legalMoves.find(({ move }) => move.startsWith('layDown')) ?? discards[0] ?? legalMoves[0];
}

/** Plays until the game ends or `moves` have been made, and gives the last answer. `players` go by seat. */
export async function playOn(players, from, { moves = Infinity, choose = plainMove, onAnswer = () => {} } = {}) {
  let game = from;
  for (let made = 0; made < moves && game.status === 'active'; made++) {
    const player = players[game.turn];
    if (game.you !== game.turn) game = ok(await player.get(at(game)));
    game = ok(await send(player, game, choose(game)));
    await onAnswer(game);
  }
  return game;
}

/** Holding nothing passes the turn and scores nothing, so a game of Pig can be made any length. */
export const pass = () => ({ move: 'hold' });

export const isGameWrite = (call) => call.isWrite && call.sk === 'game';

/** A game of Pig among those players, in their order, that the first invited the others to. */
export async function gameAmong([host, ...guests], settings = {}) {
  const invite = guests.map(({ id }) => id);
  let game = ok(await host.post('/v1/games', { rules: 'pig', players: invite.length + 1, invite, ...settings }));
  for (const guest of guests) game = ok(await guest.post(at(game, '/join')));
  return game;
}

/** A rated game in which everyone has moved, so that it counts however it ends. */
export async function ratedGame(players, settings = {}) {
  return playOn(players, await gameAmong(players, { rated: true, ...settings }), {
    moves: players.length,
    choose: pass,
  });
}

/** The first player wins, and the game is counted. */
export async function playRated(stage, players) {
  const game = await ratedGame(players);
  for (const loser of players.slice(1).reverse()) ok(await loser.post(at(game, '/resign')));
  await stage.deliver();
  return ok(await players[0].get(at(game)));
}
