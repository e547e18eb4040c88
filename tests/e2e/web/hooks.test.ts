import { describeInBrowser } from '../../support/browser.ts';
import { signUp } from '../../support/players.ts';
import { CONFIG, useProject } from '../cli/project.ts';
import { button, choose, notices, sees } from './pages.ts';

const project = useProject();

async function serve(hooks) {
  project.write(
    CONFIG,
    `import { defineConfig, Refusal } from 'parlour';
    const no = (words) => { throw new Refusal(words); };
    export default defineConfig({ games: ['pig', 'holdem'], hooks: { ${hooks} } });`,
  );
  return (await project.serve()).url;
}

describeInBrowser("a studio's hooks", (venue) => {
  test('keep the buttons for bots off a new table, and off a game that allows none', async () => {
    const origin = await serve('beforeSeat() {}, beforeCreate: () => ({ allowBots: false })');
    const page = await venue.visit({ origin });
    await button(page, 'Play a bot').waitFor();
    await button(page, 'Invite a friend').click();
    await sees(page, 'Send this link to a friend');
    expect(await button(page, /bot/).count()).toBe(0);

    await page.goto('/');
    await choose(page, 'Texas Hold’em', 'Ada');
    await button(page, 'Invite friends').waitFor();
    expect([await button(page, /bot/).count(), await page.getByText('Bot level').count()]).toEqual([0, 0]);
    await button(page, 'Invite friends').click();
    await sees(page, 'Send this link to a friend');
    expect(await button(page, /bot/).count()).toBe(0);
  });

  test('are heard in their own words wherever they refuse', async () => {
    const origin = await serve(`
      beforeName: ({ name }) => (name === 'Rude' ? no('Choose a kinder name.') : name),
      beforeCreate: ({ player, settings }) => (player.name === 'Ada' ? no('No ' + settings.kind + ' for you.') : undefined),
      beforeSeat: ({ game }) => (game.rules === 'holdem' && game.seats.some(Boolean) ? no('You have too few coins.') : undefined),
      beforeChat: () => no('Mind your words.'),`);
    const [ada, bo] = [await signUp(origin), await signUp(origin, 'Bo')];
    const [game, table] = [await bo.post('/games', { rules: 'pig' }), await bo.post('/games', { rules: 'holdem' })];
    const page = await venue.visit({ origin, token: ada.token });
    const hears = (words) => notices(page).getByText(words).waitFor();

    await button(page, 'Invite a friend').click();
    await hears('No new for you.');
    await page.getByLabel('Your name').fill('Rude');
    await page.getByLabel('Your name').press('Enter');
    await hears('Choose a kinder name.');
    // The name that was refused must not stand in the way of what follows.
    await button(page, 'Quick match').click();
    await sees(page, 'No quickMatch for you.');

    await page.goto(`/#/game/${table.id}`);
    await button(page, 'Sit down').click();
    await button(page, 'Take the seat').click();
    await sees(page, 'You have too few coins.');

    await ada.post(`/games/${game.id}/join`);
    await bo.post(`/games/${game.id}/resign`);
    await page.goto(`/#/game/${game.id}`);
    await button(page, 'Rematch').click();
    await hears('No rematch for you.');
    await page.getByLabel('Message', { exact: true }).fill('Hello');
    await button(page, 'Send').click();
    await hears('Mind your words.');
    venue.expectComplaints(/403/);
  });
});
