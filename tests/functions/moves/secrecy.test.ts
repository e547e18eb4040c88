import { loadGame, replaceGame } from '../../../lib/store/games.ts';
import { at, playOn, seatedGame, send } from '../../support/play.ts';
import { ok, useStage } from '../../support/stage.ts';

const stage = useStage();

/** The ids of all that looks like a card, anywhere in an answer. */
function cardsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const isCard = Array.isArray(value) && value.length === 3 && value[2] === (value[0] - 1) * 4 + value[1] + 1;
  return isCard ? [value[2]] : Object.values(value).flatMap(cardsIn);
}

test.each([{ rules: 'rummy' }, { rules: 'basic-rummy', options: { target: 0 } }])(
  'no answer of a game of $rules shows the guest or a spectator an unseen card or the seed',
  async (settings) => {
    const { players, game } = await seatedGame(stage, { ...settings, visibility: 'public', hints: true });
    const { seed } = (await loadGame(stage.database.table, game.id)).game.setup;
    const spectator = stage.caller();
    const faceUp = new Set(cardsIn(game.view.discard));
    const guestHeld = new Set();
    let checked = 0;

    await playOn(players, game, {
      async onAnswer(answer) {
        if (answer.status !== 'active') return;
        for (const event of answer.events)
          if (event.type !== 'drawCard') cardsIn(event).forEach((id) => faceUp.add(id));
        const toGuest = ok(await players[1].get(at(game, '?since=0')));
        const toSpectator = [ok(await spectator.get(at(game, '?since=0'))), ok(await spectator.get('/v1/games'))];
        cardsIn(toGuest.view.hand).forEach((id) => guestHeld.add(id));
        // A pile that is taken whole or turned over was laid face up, card by card.
        expect(toGuest.view.hand).toHaveLength(toGuest.view.hand_counts[1]);
        expect(cardsIn(toGuest).filter((id) => !faceUp.has(id) && !guestHeld.has(id))).toEqual([]);
        expect(cardsIn(toSpectator).filter((id) => !faceUp.has(id))).toEqual([]);
        expect(toGuest.view.deck).toEqual(expect.any(Number));
        expect(JSON.stringify([toGuest, toSpectator])).not.toContain(seed);
        checked++;
      },
    });
    expect(checked).toBeGreaterThan(2);
  },
);

test('changing the hidden cards changes nothing that the guest is told, refusals and the ETag included', async () => {
  const { players, game } = await seatedGame(stage, { rules: 'rummy', hints: true });
  const [, guest] = players;
  const passed = ok(await send(players[0], game, game.legalMoves.at(-1)));
  const drawn = ok(await send(guest, passed, { move: 'drawCard' }));
  stage.freezeTime();

  async function allThatTheGuestIsTold() {
    const notHeld = [...Array(52).keys()].map((n) => n + 1).filter((id) => !cardsIn(drawn.view.hand).includes(id));
    const answers = [await guest.get(at(game)), await guest.get(at(game, '/hint'))];
    for (const card of notHeld) {
      for (const move of ['discardCard', 'layDownCard']) answers.push(await send(guest, drawn, { move, card }));
    }
    return answers.map((answer) => ({ ...answer, body: { ...answer.body, requestId: null } }));
  }

  const before = await allThatTheGuestIsTold();
  const hostHand = ok(await players[0].get(at(game))).view.hand;

  const stored = await loadGame(stage.database.table, game.id);
  const { state } = stored.game.position;
  const { deck, hands } = state.cards;
  const swapped = { deck: [...deck.slice(5), ...hands[0]].reverse(), hands: [deck.slice(0, 5), hands[1]] };
  const checkpoint = { ...stored.game.position, state: { ...state, cards: { ...state.cards, ...swapped } } };
  await replaceGame(stage.database.table, stored, { game: { ...stored.game, checkpoint, steps: [] } });

  expect(ok(await players[0].get(at(game))).view.hand).not.toEqual(hostHand);
  expect(await allThatTheGuestIsTold()).toEqual(before);
});
