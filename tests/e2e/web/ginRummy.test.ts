import { pointsOf } from '../../../lib/rules/basic-rummy/melds.ts';
import { cardName, idsOf, without } from '../../../lib/rules/cards.ts';
import { arrange } from '../../../lib/rules/gin-rummy/melds.ts';
import { describeInBrowser } from '../../support/browser.ts';
import { button, card, hand, move, sees } from './pages.ts';
import { knockThatIs, named, sitAt } from './positions.ts';

const deadwood = async (page) => Number(await page.locator('.deadwood strong').textContent());
const namesIn = (place) => place.getByRole('img').evaluateAll((all) => all.map((each) => each.ariaLabel));
const enabled = (page) =>
  page.locator('.moves [aria-disabled=false]').evaluateAll((all) => all.map((each) => each.firstChild.textContent));

describeInBrowser('the board of Gin Rummy', (venue) => {
  test('offers the upcard, and only the deck once both have passed', async () => {
    const { page, players, id } = await sitAt(venue, { rules: 'gin-rummy', until: () => true });
    await sees(page, 'Take the upcard, or pass.');
    expect(await enabled(page)).toEqual(['Take top', 'Pass']);
    await move(page, () => button(page, 'Pass').click());
    await players[1].move(await players[1].getGame(id), { move: 'pass' });
    await sees(page, 'You both passed.');
    expect(await enabled(page)).toEqual(['Draw']);

    await move(page, () => page.keyboard.press('d'));
    expect(await deadwood(page)).toBe((await players[0].getGame(id)).view.deadwood);
  });

  test('groups the melds, and for each card shows the deadwood and whether it can knock', async () => {
    const { page, view, moves } = await sitAt(venue, knockThatIs('knock'));
    await sees(page, 'a dotted one to knock');
    const melded = idsOf(view.melds.flat()).map(cardName);
    expect(await namesIn(page.locator('.in-group'))).toEqual(melded);
    expect((await namesIn(hand(page))).slice(0, melded.length)).toEqual(melded);
    expect(await page.locator('.ends-group').count()).toBe(view.melds.length);
    expect([await deadwood(page), await enabled(page)]).toEqual([view.deadwood, []]);

    for (const held of idsOf(view.hand)) {
      await card(page, cardName(held)).press('Space');
      await sees(page, `without the ${cardName(held)}`);
      expect(await deadwood(page)).toBe(arrange(without(idsOf(view.hand), [held])).deadwood);
      const mayKnock = named(moves, 'knock').some((knock) => knock.card === held);
      expect(await enabled(page)).toEqual(mayKnock ? ['Discard', 'Knock'] : ['Discard']);
    }
  });

  test.each(['knock', 'undercut'])('lays out both hands after a %s, for both players', async (kind) => {
    const { page, players, id, at, moves } = await sitAt(venue, knockThatIs(kind));
    const rival = await venue.visit({ token: players[1].token, at });
    await sees(rival, 'Deadwood');
    await card(page, cardName(named(moves, 'knock')[0].card)).press('Space');
    await page.keyboard.press('k');
    await sees(page, 'Hand 1 is over');
    const ended = (await players[0].getGame(id, { since: -1 })).events[0].dealEnded;
    const [own, theirs] = ended.deadwood;

    for (const dialog of [page, rival].map((each) => each.getByRole('dialog'))) {
      await dialog.waitFor();
      for (const seat of [0, 1]) {
        const side = dialog.getByRole('listitem').nth(seat);
        expect((await namesIn(side)).sort()).toEqual(idsOf(ended.hands[seat]).map(cardName).sort());
        const loose = await namesIn(side.locator('figure', { hasText: 'Deadwood' }));
        const looseIds = idsOf(ended.hands[seat]).filter((held) => loose.includes(cardName(held)));
        expect(pointsOf(looseIds)).toBe(ended.deadwood[seat]);
      }
      const laidOff = await namesIn(dialog.locator('figure', { hasText: 'Laid off on' }));
      expect(laidOff.sort()).toEqual(ended.laidOff.map((each) => cardName(each.card[2])).sort());
      expect(await dialog.locator('.arithmetic').textContent()).toBe(
        kind === 'knock'
          ? `${theirs} − ${own} = ${theirs - own}`
          : `25 for the undercut + ${own} − ${theirs} = ${25 + own - theirs}`,
      );
    }
    await button(rival, 'Next hand').click();
    await sees(rival, 'Take the upcard, or pass.');
    const totals = await rival.locator('.score-sheet tfoot td').allTextContents();
    expect(totals.map(Number)).toEqual((await players[1].getGame(id)).scores);
  });
});
