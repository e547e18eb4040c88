import { guardBots, guardRules, placeOfComplaint } from '../../lib/engine/dev/guard.ts';
import { accept, fireTimer, playDefaultMove, playMove, startMatch, unwrap } from '../../lib/engine/index.ts';
import { withStep } from '../../lib/game/game.ts';
import { openGame } from '../../lib/game/lobby.ts';
import { playOn } from '../../lib/game/playOn.ts';
import { settingsOf } from '../../lib/game/settings.ts';
import { timed, timedAs } from '../support/timed.ts';

const PLACE = 'games/timed.ts:7';

/** A function as a build under --dev leaves it, with its place in its text. */
const placed = (method) => Object.assign(method, { toString: () => `"parlour:at ${PLACE}"` });

/** Deals, lets the clock draw, and rings for three bots, some of which may grab. Gives the first fault with its place. */
function faultOf(changes, ofBots = {}) {
  const { rules, bots } = timedAs('timed', changes, ofBots);
  try {
    const guarded = guardRules(rules, (misfit) => {
      throw misfit;
    });
    const { setup } = startMatch(guarded, { seed: '1'.repeat(64), players: 4 });
    const seats = setup.seats.map((person, seat) => (seat === 0 ? person : { bot: 'easy' }));
    const settings = { visibility: 'unlisted', hints: false, ...settingsOf(rules.contract, {}) };
    const onward = (game) => playOn(game, () => guardBots(bots), 0);
    const dealt = onward(openGame({ setup: { ...setup, seats }, settings }, 0));
    unwrap(playDefaultMove(dealt.match, 0));
    unwrap(fireTimer(onward(withStep(dealt, unwrap(playMove(dealt.match, { move: 'ring' })).step)).match));
    return undefined;
  } catch (error) {
    return `${error.place ?? placeOfComplaint(error)}: ${error.text ?? error.message}`;
  }
}

const firing = (more) => (state, name, random) => ({ ...timed.onTimer(state, name, random), ...more[name] });

test('a game that uses time rightly has no fault', () => expect(faultOf({})).toBeUndefined());

// prettier-ignore
test.each([
  ['timers', () => null.length, 'timers() threw TypeError'],
  ['timers', () => undefined, 'timers() returned nothing. It should return the timers that run'],
  ['timers', () => ({ nap: { seconds: 1 } }), 'The timers() of Timed names nap, which is not among'],
  ['timers', () => ({ deal: { seconds: -1 } }), 'The timers() of Timed must give deal as { seconds }'],
  ['timers', () => ({ deal: { seconds: 0 } }), 'The timers() of Timed names 100 timers of 0 seconds'],
  ['onTimer', (state) => accept({ state }), 'onTimer() for deal returned {"ok":true,"value":{"state":"…"}}. It should return { state'],
  ['onTimer', firing({ closeWindow: { facts: {} } }), 'onTimer() for closeWindow breaks the contract: facts.grabbed is missing'],
  ['onTimer', firing({ deal: { secretsFor: { 1: { secret: 7 } } } }), 'onTimer() for deal breaks the contract: secretsFor.1.secret is 7'],
  ['defaultMove', () => 'pass', 'defaultMove() for seat 0 returned "pass". It should return one move'],
  ['defaultMove', () => ({ move: 'grab' }), 'The defaultMove() of Timed must give a legal move'],
  ['outOfTurn', () => undefined, 'outOfTurn() returned nothing. It should return one move'],
  ['outOfTurn', () => ({ move: 'fly' }), 'The outOfTurn bot of timed chose an illegal move'],
])('a bad %s is named with its place (%#)', (name, method, complaint) => {
  const change = { [name]: placed(method) };
  expect(name === 'outOfTurn' ? faultOf({}, change) : faultOf(change)).toContain(`${PLACE}: ${complaint}`);
});
