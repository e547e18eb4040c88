import { describeInBrowser } from '../../support/browser.ts';
import { at, idOf, MARKUP, meet } from './company.ts';
import { button, hasLostFocus, reloadWithoutSocket, requestsTo, sees } from './pages.ts';
import { player } from './positions.ts';

const invitations = (page) => page.getByRole('region', { name: 'Invitations' });

describeInBrowser('invitations', (venue) => {
  test('are on the home page only while there are some, and the host hears of a decline', async () => {
    const [ada, host] = [await player(venue), await player(venue, MARKUP)];
    const game = await host.startGame({ rules: 'pig', invite: [idOf(ada)], turnSeconds: 60 });
    const room = await venue.visit({ token: host.token, at: at(game) });
    const page = await venue.visit({ token: ada.token });
    expect(await invitations(page).getByRole('link').textContent()).toBe(`Pig with ${MARKUP}`);
    await sees(page, 'Not rated · 2 players · 1:00 a turn');
    expect(await page.getByRole('region', { name: 'My games' }).getByRole('link').count()).toBe(0);

    await button(page, 'Decline').press('Enter');
    await invitations(page).waitFor({ state: 'detached' });
    expect([await button(page, /invitation/).count(), await hasLostFocus(page)]).toEqual([0, false]);
    await sees(room, 'Ada declined the invitation.');
  });

  test('are counted apart from turns and from offers of a rematch', async () => {
    const { ada, grace, game } = await meet(venue);
    for (let made = 0; made < 2; made++) await grace.startGame({ rules: 'pig', invite: [idOf(ada)] });
    await grace.resign(game.id);
    await grace.rematch(game.id);
    await ada.startGame({ rules: 'pig', bots: ['easy'] });
    const page = await venue.visit({ token: ada.token });
    await button(page, /^Your turn \(1\) ?, 2 invitations, 1 rematch offer$/).waitFor();
    const offers = page.getByRole('region', { name: 'Rematch offers' });
    expect(await offers.getByRole('link').allTextContents()).toEqual(['Pig rematch with Grace']);
  });

  test('that were declined while the host was away are told in their list and in the room', async () => {
    const [ada, grace] = [await player(venue), await player(venue, 'Grace')];
    for (const players of [2, 3])
      await grace.leave((await ada.startGame({ rules: 'pig', players, invite: [idOf(grace)] })).id);
    const page = await venue.visit({ token: ada.token });
    await page.getByRole('link', { name: /Pig with Grace Declined/ }).waitFor();
    await page.getByRole('link', { name: /1 of 3 seated, Grace declined/ }).click();
    await sees(page, 'Grace declined.');
  });

  test('show three at first, stay open through Back, and one that was withdrawn says so', async () => {
    const [ada, host] = [await player(venue), await player(venue, 'Grace')];
    const games = [];
    while (games.length < 5) games.push(await host.startGame({ rules: 'pig', invite: [idOf(ada)] }));
    const page = await venue.visit({ token: ada.token });
    await reloadWithoutSocket(page);
    await button(page, '5 invitations').waitFor();
    expect(await button(page, 'Accept').count()).toBe(3);
    await button(page, 'Show all 5').click();
    await invitations(page).getByRole('link').nth(4).click();
    await sees(page, 'Grace invites you to play');
    await page.goBack();
    await invitations(page).waitFor();
    expect(await button(page, 'Accept').count()).toBe(5);

    // The page's next look at its list would take the rows away.
    await page.route(/me\/games/, () => {});
    for (const { id } of games) await host.leave(id);
    await button(page, 'Accept').first().click();
    await sees(page, 'This game is over.');
    venue.expectComplaints(/status of 409/);
  });

  test('a game that awaits the player is shown even if the list of their games does not reach it', async () => {
    const { ada } = await meet(venue);
    const page = await venue.visit({ token: ada.token });
    await page.route(/me\/games\?.*status=/, (route) => route.fulfill({ json: { games: [], cursor: 'more' } }));
    await page.reload();
    await button(page, 'Your turn (1)').waitFor();
    expect(await page.getByRole('link', { name: /Pig with Grace Your turn/ }).count()).toBe(1);
  });
});

describeInBrowser('removing a seat', (venue) => {
  test('a bot goes at once, a person after a question, and that person is told', async () => {
    const { ada, grace, game } = await meet(venue, { players: 4, bots: ['easy'] });
    const host = await venue.visit({ token: ada.token, at: at(game) });
    const guest = await venue.visit({ token: grace.token, at: at(game) });
    const sent = requestsTo(host, /unseat$/);
    await button(guest, 'Leave').waitFor();
    expect(await button(guest, /^Remove/).count()).toBe(0);

    await button(host, 'Remove Easy bot').press('Enter');
    await sees(host, 'Easy bot was removed.');
    expect(await hasLostFocus(host)).toBe(false);
    await button(host, 'Remove Grace').click();
    await button(host, 'Let them stay').click();
    await button(host, 'Remove Grace').click();
    await button(host, 'Yes, remove').click();
    await sees(host, 'Grace was removed.');
    expect(sent).toEqual([
      { seat: 3, version: game.version },
      { seat: 1, version: game.version + 1 },
    ]);

    await sees(guest, 'Ada removed you from this game');
    await sees(guest, 'You were removed.');
    expect(await button(guest, 'Take a seat').count()).toBe(0);
    await guest.reload();
    await sees(guest, 'Ada removed you from this game');
    venue.expectComplaints(/status of 403/);
  });

  test('somebody who leaves, on this device or another, is not told that they were removed', async () => {
    const { grace, game } = await meet(venue, { players: 3 });
    const page = await venue.visit({ token: grace.token, at: at(game) });
    const tab = await venue.visit({ token: grace.token, at: at(game) });
    await button(tab, 'Leave').waitFor();
    await button(page, 'Leave').click();
    for (const each of [page, tab]) {
      await sees(each, 'You left.');
      expect(await button(each, 'Take a seat').count()).toBe(1);
    }
    // A tab may have been asking for the chat as its seat went.
    for (const each of [page, tab]) await each.close();
    venue.expectComplaints(/status of 403/);
  });

  test('the question goes when its seat changes hands', async () => {
    const { ada, grace, game } = await meet(venue, { players: 3 });
    const page = await venue.visit({ token: ada.token, at: at(game) });
    await button(page, 'Remove Grace').click();
    await grace.leave(game.id);
    await (await player(venue, 'Edsger')).joinGame(game.id);
    await button(page, 'Remove Edsger').waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
  });
});
