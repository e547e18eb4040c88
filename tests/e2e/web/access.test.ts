import { describeInBrowser } from '../../support/browser.ts';
import { expectAccessible } from './accessible.ts';
import { button, log, move, result, sees } from './pages.ts';
import { screens } from './screens.ts';

/** Presses Tab until the focus is there. */
async function tabTo(target) {
  await target.waitFor();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element.contains(document.activeElement))) return;
    await target.page().keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${target}.`);
}

describeInBrowser('access for everyone', (venue) => {
  test.each(Object.keys(screens))('%s: axe finds nothing in light or dark, and it fits a phone', async (name) => {
    const page = await screens[name](venue);
    await expectAccessible(page);
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });

  test('a game is chosen, played and resigned by keyboard alone', async () => {
    const page = await venue.visit();
    const press = (key) => page.keyboard.press(key);
    await tabTo(page.getByRole('radiogroup'));
    await press('ArrowRight');
    await tabTo(page.getByLabel('Your name'));
    await page.keyboard.type('Dax');
    await tabTo(button(page, 'Play a bot'));
    await press('Enter');

    await tabTo(page.getByRole('toolbar'));
    await press('ArrowLeft');
    await press('Space');
    const chosen = await page.getByRole('toolbar').getByRole('img').last().getAttribute('aria-label');
    await tabTo(button(page, 'Discard'));
    await press('Enter');
    await sees(page, `You discarded the ${chosen}`);
    await sees(page, 'Your turn');
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BUTTON');
    await move(page, () => press('d'));
    expect(await log(page).first().textContent()).toMatch(/^You drew the/);

    await tabTo(button(page, 'Resign'));
    await press('Enter');
    await page.getByRole('dialog').waitFor();
    await press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await press('Enter');
    await tabTo(button(page, 'Yes, resign'));
    await press('Enter');
    await result(page).waitFor();
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Medium bot wonYou resigned.');
  });

  test('a chosen theme outlasts a reload', async () => {
    const page = await venue.visit({ colorScheme: 'light' });
    await button(page, 'Switch to the dark theme').click();
    await page.reload();
    await button(page, 'Switch to the light theme').waitFor();
    expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('dark');
  });
});
