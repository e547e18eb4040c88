import { findRules } from 'parlour/rules';
import { defaultOptions } from '../../../lib/engine/contract.ts';
import { openGame as newGame } from '../../../lib/game/lobby.ts';
import { cardName } from '../../../lib/rules/cards.ts';
import { newGameId, newSeed } from '../../../lib/service/ids.ts';
import { sdkConnection } from '../../../lib/store/connection.ts';
import { insertGame } from '../../../lib/store/games.ts';
import { readHeartbeat, replaceHeartbeat } from '../../../lib/store/heartbeat.ts';
import { openTable } from '../../../lib/store/table.ts';
import { ARABIC, at, holdOnce, idOf, leaders, MARKUP, meet, rank, UNBROKEN } from './company.ts';
import { button, card, disguisePig, hand, resign, sees } from './pages.ts';
import { arrange, knockThatIs, named, plainCardPlay, player, positions, sitAt, twoWayCard } from './positions.ts';
// Every screen of the app, each as a way to bring a page there.

const LONG_NAME = 'Wilhelmina Wolfeschlegelsteinhau';

async function openGame(venue, request) {
  const host = await player(venue, 'Grace');
  const { id } = await host.startGame(request);
  return { id, token: host.token, at: `#/game/${id}` };
}

/** Replaces what the server remembers of being down, which at first is all the time before it started. */
export async function setOutages(venue, outages) {
  const table = openTable('parlour', sdkConnection(venue.server.dynamodb));
  let isWritten = false;
  // The server's own beat can come between the read and the write.
  while (!isWritten) isWritten = await replaceHeartbeat(table, await readHeartbeat(table), { at: Date.now(), outages });
  table.connection.close();
}

/** Stores a game of Pig in which Ada has waited three minutes for Grace's first move. */
export async function stalledGame(venue) {
  const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
  const [id, rules] = [newGameId(), findRules('pig')];
  const setup = { id, rules, options: defaultOptions(rules.contract), seats: [grace.seat, ada.seat], seed: newSeed() };
  const settings = { visibility: 'public', hints: false, turnSeconds: null };
  const table = openTable('parlour', sdkConnection(venue.server.dynamodb));
  await insertGame(table, newGame({ setup, settings }, Date.now() - 180_000), Date.now() + 3_600_000);
  table.connection.close();
  await setOutages(venue, []);
  return { ada, grace, id };
}

/** Ada looks at a game in which Grace and she have said awkward things. */
async function chatting(venue, request) {
  const { ada, grace, game } = await meet(venue, request, ARABIC);
  await grace.sendChat(game.id, `${MARKUP} ${UNBROKEN}${UNBROKEN}`);
  await ada.sendChat(game.id, 'Good luck!');
  await grace.sendChat(game.id, 'حظاً سعيداً، يا Ada!');
  const page = await venue.visit({ token: ada.token, at: at(game), viewport: { width: 360, height: 480 } });
  await button(page, '2 new messages').waitFor();
  return page;
}

async function ratedPlayer(venue, name) {
  const client = await player(venue, name);
  await rank(venue, 'pig', [{ id: idOf(client), name, rating: 1962, games: 48 }]);
  await rank(venue, 'basic-rummy', [{ id: idOf(client), name, rating: 1431, games: 2 }]);
  return client;
}

export const screens = {
  async 'home, with invitations and a rating'(venue) {
    const ada = await ratedPlayer(venue, 'Ada');
    for (const name of [UNBROKEN, ARABIC]) {
      await (await player(venue, name)).startGame({ rules: 'basic-rummy', invite: [idOf(ada)], rated: true });
    }
    await ada.startGame({ rules: 'pig', bots: ['easy'] });
    const page = await venue.visit({ token: ada.token });
    await page.getByRole('radio', { name: /^Basic Rummy/ }).check();
    await sees(page, 'Your rating');
    await sees(page, 'Invitations');
    return page;
  },
  async 'a leaderboard'(venue) {
    const ada = await ratedPlayer(venue, 'Ada');
    await rank(venue, 'pig', leaders([MARKUP, UNBROKEN, ARABIC, ...Array(18).fill('Grace Hopper')]));
    const page = await venue.visit({ token: ada.token, at: '#/leaderboard/pig' });
    await sees(page, 'Your rating is');
    await sees(page, 'Next');
    return page;
  },
  async "a player's page"(venue) {
    const page = await venue.visit({ at: `#/player/${idOf(await ratedPlayer(venue, UNBROKEN))}` });
    await sees(page, 'provisional');
    return page;
  },
  async 'your page, with a code'(venue) {
    const page = await venue.visit({ token: (await ratedPlayer(venue, ARABIC)).token, at: '#/you' });
    await sees(page, 'provisional');
    await button(page, 'Show a code').click();
    await sees(page, 'It works once');
    return page;
  },
  async 'your page, once your data is deleted'(venue) {
    const page = await venue.visit({ token: (await player(venue)).token, at: '#/you' });
    await button(page, 'Delete my data').click();
    await button(page, 'Yes, delete it').click();
    await sees(page, 'has been deleted');
    return page;
  },
  'chat in a waiting room': (venue) => chatting(venue, { players: 4, bots: ['easy'] }),
  'chat at a table': (venue) => chatting(venue, { rules: 'basic-rummy', rated: true }),
  async "a player's card"(venue) {
    const page = await chatting(venue, {});
    await page.getByRole('log', { name: 'Messages' }).getByRole('link').last().click();
    await button(page, 'Block').waitFor();
    return page;
  },
  async 'reporting a player'(venue) {
    const page = await venue.visit({ at: `#/player/${idOf(await player(venue, UNBROKEN))}` });
    await button(page, 'Report').click();
    return page;
  },
  async 'your page, with an opponent and a block'(venue) {
    const { ada } = await meet(venue, {}, UNBROKEN);
    await ada.block(idOf(await player(venue, ARABIC)));
    const page = await venue.visit({ token: ada.token, at: '#/you' });
    await sees(page, 'Challenge');
    await sees(page, 'Unblock');
    return page;
  },
  async 'asking to remove a player'(venue) {
    const { ada, game } = await meet(venue, { players: 3 }, UNBROKEN);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await button(page, /^Remove/).click();
    return page;
  },
  async 'being removed'(venue) {
    const { ada, grace, game } = await meet(venue, { players: 3 });
    const page = await venue.visit({ token: grace.token, at: at(game) });
    await sees(page, 'Leave');
    await ada.unseat(game.id, { seat: 1 });
    await sees(page, 'removed you');
    // The page may have been asking for the chat as its seat went.
    await page.waitForLoadState('networkidle');
    venue.expectComplaints(/status of 403/);
    return page;
  },
  async 'the end of a rated game'(venue) {
    const { ada, grace, game } = await meet(venue, { rated: true });
    await holdOnce(game, ada, grace);
    await grace.resign(game.id);
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await sees(page, 'to your rating');
    await sees(page, 'This browser checked');
    return page;
  },
  async 'home, with games and a refusal'(venue) {
    await openGame(venue, { rules: 'basic-rummy', players: 4, visibility: 'public' });
    const ada = await player(venue);
    await ada.resign((await ada.startGame({ rules: 'pig', bots: ['hard'] })).id);
    await ada.startGame({ rules: 'rummy', bots: ['easy'] });
    const page = await venue.visit({ token: ada.token });
    await page.getByLabel('Game code').fill('nothing');
    await button(page, 'Join').click();
    await page.getByRole('alert').getByRole('button').waitFor();
    await button(page, 'Your turn (1)').waitFor();
    return page;
  },
  async 'quick match'(venue) {
    const page = await venue.visit({ at: '#/match/rummy' });
    await sees(page, 'Looking for an opponent');
    return page;
  },
  async 'quick match for five'(venue) {
    const page = await venue.visit({ at: '#/match/pig/5' });
    await sees(page, 'Looking for players');
    return page;
  },
  async 'a search that was left'(venue) {
    const page = await venue.visit({ at: '#/match/basic-rummy' });
    await sees(page, 'Looking for an opponent');
    await page.reload();
    await sees(page, 'Look again');
    return page;
  },
  async 'home, when the lists cannot be loaded'(venue) {
    const page = await venue.visit();
    await page.route(/\/games\?/, (route) => route.fulfill({ status: 200, body: 'A login page' }));
    await page.reload();
    await sees(page, 'Could not load');
    return page;
  },
  async 'asking to call a game off'(venue) {
    const { token, at, id } = await openGame(venue, { rules: 'pig', players: 3, visibility: 'public' });
    const page = await venue.visit({ token, at });
    await sees(page, 'Start now');
    await (await player(venue, LONG_NAME)).joinGame(id);
    await sees(page, 'sat down');
    await button(page, 'Call it off').click();
    return page;
  },
  async 'an opponent who never moved'(venue) {
    const { ada, id } = await stalledGame(venue);
    const page = await venue.visit({ token: ada.token, at: `#/game/${id}` });
    await sees(page, 'Leave the game');
    return page;
  },
  async 'a move that is being sent'(venue) {
    const { page } = await sitAt(venue, positions.winningRoll);
    await page.route('**/roll', () => {});
    await button(page, 'Roll').click();
    await sees(page, 'Sending your move');
    return page;
  },
  async 'a rematch that was declined'(venue) {
    const { page, players, id } = await sitAt(venue, positions.layOffThatLeavesOneCard);
    await players[0].resign(id);
    await players[1].leave((await players[0].rematch(id)).id);
    await sees(page, 'declined the rematch');
    await sees(page, 'This browser checked');
    return page;
  },
  async "the host's waiting room"(venue) {
    const { token, at } = await openGame(venue, { rules: 'pig', players: 10, bots: ['easy', 'hard'] });
    const page = await venue.visit({ token, at });
    await sees(page, 'Start now');
    return page;
  },
  async 'an invitation'(venue) {
    const { at } = await openGame(venue, { rules: 'rummy' });
    const page = await venue.visit({ at });
    await sees(page, 'Take a seat');
    return page;
  },
  async 'a game that is not there'(venue) {
    const page = await venue.visit({ at: '#/game/ZZZZZZZZZZZZ' });
    await sees(page, 'Back to the parlour');
    venue.expectComplaints(/status of 404/);
    return page;
  },
  async 'Pig with a hint'(venue) {
    const until = ({ view: { players } }) => players[0].turnTotal > 14 && players.every((each) => each.scoreTotal > 25);
    const { page } = await sitAt(venue, { ...positions.winningRoll, until, turnSeconds: 300 });
    await button(page, 'Hint').click();
    await sees(page, 'Hint:');
    return page;
  },
  async 'Pig for ten with two dice and a player out'(venue) {
    const { page, players, id } = await sitAt(venue, {
      ...positions.winningRoll,
      rival: LONG_NAME,
      bots: ['easy', 'easy', 'medium', 'medium', 'medium', 'hard', 'hard', 'hard'],
      options: { dice: 2 },
      until: ({ view: { players } }) => players[0].turnTotal > 14 && players[5].scoreTotal > 30,
    });
    await players[1].resign(id);
    await sees(page, 'resigned');
    return page;
  },
  async 'the end of Pig'(venue) {
    const { page } = await sitAt(venue, positions.winningRoll);
    await button(page, 'Roll').click();
    await sees(page, 'This browser checked');
    await sees(page, 'chance to win');
    return page;
  },
  async 'Rummy with twenty cards'(venue) {
    const { page } = await sitAt(venue, positions.twentyCards);
    await hand(page)
      .nth(13)
      .click({ position: { x: 8, y: 12 } });
    return page;
  },
  async 'asking to resign'(venue) {
    const { page } = await sitAt(venue, positions.layOffThatLeavesOneCard);
    await button(page, 'Resign').click();
    return page;
  },
  async 'the end of Rummy, with a rematch on offer'(venue) {
    const { page, players, id } = await sitAt(venue, positions.layOffThatLeavesOneCard);
    await resign(page);
    await sees(page, 'This browser checked');
    await players[1].rematch(id);
    await sees(page, 'would like a rematch');
    return page;
  },
  async 'Basic Rummy for six'(venue) {
    const { page } = await sitAt(venue, {
      rules: 'basic-rummy',
      rival: LONG_NAME,
      bots: ['easy', 'medium', 'hard', 'hard'],
      choose: plainCardPlay,
      until: ({ view }) =>
        view.deal > 1 && view.deck > 3 && view.melds.length > 3 && view.hand.length > 5 && view.phase === 'draw',
    });
    // Whether she has yet to see the end of the first deal depends on the game's id.
    await sees(page, 'Score sheet');
    await page.keyboard.press('Escape');
    await sees(page, 'Your turn');
    return page;
  },
  async 'choosing a meld'(venue) {
    const { page, moves } = await sitAt(venue, positions.sevenThatFitsTwice);
    await card(page, cardName(twoWayCard({ moves }, 7))).press('Space');
    await button(page, 'Lay off').click();
    return page;
  },
  async 'the end of a deal'(venue) {
    const { page } = await sitAt(venue, { ...positions.lastDiscardOfADeal, bots: ['easy', 'hard'] });
    await hand(page).click();
    await button(page, 'Discard').click();
    await sees(page, 'Next deal');
    return page;
  },
  async 'Gin Rummy with a knock on offer'(venue) {
    const { page, moves } = await sitAt(venue, { ...knockThatIs('knock'), rival: LONG_NAME });
    await card(page, cardName(named(moves, 'knock')[0].card)).press('Space');
    await sees(page, 'Knock with');
    return page;
  },
  async 'the end of a hand of Gin Rummy'(venue) {
    const { page, moves } = await sitAt(venue, knockThatIs('undercut'));
    await card(page, cardName(named(moves, 'knock')[0].card)).press('Space');
    await button(page, 'Knock').click();
    await sees(page, 'Next hand');
    return page;
  },
  async 'the end of Gin Rummy'(venue) {
    const { page, moves } = await sitAt(venue, knockThatIs('knock', 0));
    await card(page, cardName(named(moves, 'knock')[0].card)).press('Space');
    await button(page, 'Knock').click();
    await button(page, 'See the result').click();
    await sees(page, 'This browser checked');
    return page;
  },
  async 'watching a game'(venue) {
    const players = [await player(venue), await player(venue, 'Grace')];
    const { at } = await arrange(venue, { players, ...positions.sevenThatFitsTwice });
    const page = await venue.visit({ at });
    await sees(page, 'You are watching');
    return page;
  },
  async 'the plain board'(venue) {
    const { page } = await sitAt(venue, positions.winningRoll);
    await sees(page, 'Your turn');
    await disguisePig(page);
    await sees(page, 'Last roll');
    return page;
  },
};
