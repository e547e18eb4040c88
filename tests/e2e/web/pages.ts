// What a person does on a page, by the names that they would read or hear.
import type { Page } from 'playwright-core';

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
export const hand = (page: Page) => page.getByRole('toolbar', { name: 'Your hand' }).getByRole('button');
export const card = (page: Page, name: string) => page.getByRole('toolbar').getByRole('button', { name, exact: true });
export const log = (page: Page) => page.getByRole('log', { name: 'Moves' }).getByRole('listitem');
export const result = (page: Page) => page.getByRole('region', { name: 'Result' });
export const gameIdOf = (page: Page) => page.url().split('/').at(-1)!;

/** Waits for the text to be on the screen. */
export const sees = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

export async function choose(page: Page, game: string, name: string) {
  await page.getByRole('radio', { name: new RegExp(`^${game} \\d`) }).check();
  await page.getByLabel('Your name').fill(name);
}

/** Does something that adds to the log, and waits until it has. */
export async function move(page: Page, act: () => Promise<unknown>) {
  const newest = await log(page).first().elementHandle();
  await act();
  await page.waitForFunction((line) => line!.previousSibling, newest);
}

export async function resign(page: Page) {
  await button(page, 'Resign').click();
  await button(page, 'Yes, resign').click();
}

/** Gives the game a name that no board has, and its rolls a type that no board knows. */
export async function disguisePig(page: Page) {
  await page.route('**/v1/**', async (route) => {
    const response = await route.fetch();
    const body = (await response.text())
      .replaceAll('"pig"', '"hog"')
      .replaceAll('"Pig"', '"Hog"')
      .replaceAll('"type":"roll"', '"type":"throwBones"')
      .replace(/"socketUrl":"[^"]*"/, '"socketUrl":null');
    await route.fulfill({ response, body });
  });
  await page.reload();
}

/** From now on the page's time passes only by `page.clock.runFor`, however slow the machine is. */
export async function stopClock(page: Page) {
  await page.clock.pauseAt(Date.now() + 10_000);
}

/** The bodies of the page's requests to addresses that match, as they are made. */
export function requestsTo(page: Page, address: RegExp) {
  const bodies: unknown[] = [];
  page.on('request', (request) => address.test(request.url()) && bodies.push(request.postDataJSON()));
  return bodies;
}

export const notices = (page: Page) => page.locator('.notice');

/** Waits until no notice is left. */
export const allClear = (page: Page) => notices(page).first().waitFor({ state: 'detached' });

/** Whether a keyboard or a screen reader would have to start again from the top of the page. */
export const hasLostFocus = (page: Page) => page.evaluate(() => document.activeElement === document.body);

/** Loads the page again as on a stage with no sockets, so that it learns of others only by asking. */
export async function reloadWithoutSocket(page: Page) {
  await page.route('**/v1/health', (route) => route.fulfill({ json: { socketUrl: null } }));
  await Promise.all([page.waitForResponse('**/v1/health'), page.reload()]);
}
