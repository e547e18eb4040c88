// The club's own config, with a `beforeSeat` and an `onEvent` that go wrong around its code.
import { Refusal } from 'parlour';
import { sleep, type Luck } from './luck.ts';

export const HOOK_FAULTS = {
  'hook threw after writing': 4,
  'hook refused after writing': 4,
  'hook hung after writing': 4,
  'hook was slow': 20,
  'hook wrote as its time ran out': 4,
  'hook wrote long after its time': 4,
};
export const NOTICE_FAULTS = {
  'listener threw': 5,
  'listener threw after writing': 5,
  'listener hung after writing': 3,
  'notice came twice at once': 8,
  'notice came again late': 8,
};
export const LATEST_NOTICE_MS = 90_000;

export class Planned extends Error {}

/** `seats` gets the releases of each `seatId` that the hook is given. `later` runs its work in a courier of its own. */
export function unreliable(club, luck: Luck, seats: Map<string, object[]>, later) {
  async function beforeSeat(input, server) {
    if (seats.has(input.seatId)) luck.note('hook called again for a seat');
    else seats.set(input.seatId, []);
    const fault = luck.fault(HOOK_FAULTS);
    if (fault === 'hook was slow') await sleep(1500 + luck.below(1200));
    if (fault === 'hook wrote as its time ran out') await sleep(2940 + luck.below(60));
    if (fault === 'hook wrote long after its time') await sleep(3000 + luck.below(LATEST_NOTICE_MS));
    await club.hooks.beforeSeat(input, server);
    if (fault === 'hook threw after writing') throw new Planned();
    if (fault === 'hook refused after writing') throw new Refusal('Not today.');
    if (fault === 'hook hung after writing') await new Promise(() => {});
  }

  async function onEvent(notice, server) {
    if (notice.type === 'game.turn') return club.onEvent(notice, server);
    const fault = luck.fault(NOTICE_FAULTS);
    if (fault === 'listener threw') throw new Planned();
    // A request can die between its claim and the hook, so a seat may be released that the hook never saw.
    if (notice.type === 'seat.released') seats.get(notice.data.seatId)?.push(notice.data);
    if (fault === 'notice came twice at once') later(0, (other) => club.onEvent(notice, other));
    if (fault === 'notice came again late') later(luck.below(LATEST_NOTICE_MS), (other) => club.onEvent(notice, other));
    await club.onEvent(notice, server);
    if (fault === 'listener threw after writing') throw new Planned();
    if (fault === 'listener hung after writing') await new Promise(() => {});
  }
  return { ...club, hooks: { ...club.hooks, beforeSeat }, onEvent };
}
