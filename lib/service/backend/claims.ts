// No stake is lost between `beforeSeat` and a seat.
//
// 1. Write a claim, with a new `seatId`, to the player's mailbox for this game. A repeat shares and renews it.
// 2. Call `beforeSeat`, and write the game with the hold beside the seat. After a lost race the claim is found again,
//    and the hook is not called twice.
// 3. Settle the claim: drop it if the game has its hold, and else release the seat as unplayed. A request does that
//    only if it alone has used the claim and none of its writes is in doubt. Otherwise the sweep does, once it has
//    expired.
// 4. The write that frees the seat turns the hold into an outbox job. The courier moves that to the mailbox, and ends
//    the claim in the same write. So step 3 cannot take a seat that came and went for one that was never taken.
//
// This relies on no write reaching the table over 45 seconds after its request has ended.
import { createHash } from 'node:crypto';
import { defaultSeatOptions } from '../../engine/contract.ts';
import type { Person } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { UNPLAYED, type Hold } from '../../game/holds.ts';
import { mailboxId } from '../../store/keys.ts';
import { readUnpostedReleases, type Claim, type Mailbox } from '../../store/mailboxes.ts';
import { deleteGame } from '../../store/sweep.ts';
import { oncePerRequest, type Context } from '../context.ts';
import { newPlayerId } from '../ids.ts';
import { changeMailbox, postRelease, withRelease } from '../outbox/mailboxes.ts';
import { presentSummary } from '../play/present.ts';
import { rateLimited, spend } from '../players/quotas.ts';

/** Several times as long as a request can run. */
const CLAIM_MS = 60_000;
/** Of claims and letters together. They pile up only while a listener is down. */
const MAX_PENDING = 20;

/**
 * Asks `beforeSeat`, if the project has it, and gives the hold to store with the seat. That write must be conditional on
 * `game`, since another request may use the claim meanwhile.
 */
export async function holdSeat(context: Context, game: Game, person: Person): Promise<Hold | undefined> {
  const { backend } = context;
  if (!backend?.beforeSeat) return undefined;
  const { playerId, name } = person;
  const seatOptions = { ...defaultSeatOptions(game.match.setup.rules.contract), ...person.seatOptions };
  await spend(context, 'seats', playerId);

  // A repeat of a request finds the claim of the first, and so takes no second stake. One key can ask for different games.
  const { rules, options, seats } = game.match.setup;
  const asked = [rules.contract.id, options, seats.length, game.settings, game.rating !== null, seatOptions];
  const terms = createHash('sha256').update(JSON.stringify(asked)).digest('base64url');
  const used = [...(game.holds ?? []), ...game.outbox.flatMap(({ release }) => release ?? [])];
  const isNew = ({ seatId }: Hold): boolean => used.every((hold) => hold.seatId !== seatId);
  const isOpen = (claim: Claim): boolean => claim.terms === terms && isNew(claim);
  const id = mailboxId(playerId, game.id);
  backend.mailboxes.add(id);
  const { claims } = await changeMailbox(context, id, async (mailbox) => {
    const { claims, letters } = mailbox;
    const open = claims.find(isOpen);
    const until = context.now() + CLAIM_MS;
    if (open?.request === backend.request) return mailbox;
    if (open) return { claims: claims.with(claims.indexOf(open), { ...open, request: null, until }), letters };
    const stored = mailbox.revision === null ? [] : await readUnpostedReleases(context.table, game.id);
    if (stored.some((hold) => hold.playerId === playerId && isNew(hold))) return mailbox;
    if (claims.length + letters.length >= MAX_PENDING)
      throw rateLimited('Your earlier seats in this game are still being settled.', CLAIM_MS);
    const claim = { seatId: newPlayerId(), playerId, gameId: game.id, terms, request: backend.request, until };
    return { claims: [...claims, claim], letters };
  });

  const seatId = claims.find(isOpen)?.seatId;
  // The first request has seated the player since `game` was read, so this one's write will lose its race.
  if (!seatId) return undefined;
  const input = {
    seatId,
    player: { id: playerId, name },
    game: presentSummary(game, undefined, context.now()),
    seatOptions,
  };
  await oncePerRequest(context, `seat#${seatId}`, async () => backend.beforeSeat?.(input));
  return { seatId, playerId };
}

/** Ends the claims whose requests are over. With `request`, those that only it has used. */
export function settleClaims(context: Context, id: string, request?: number): Promise<Mailbox> {
  return changeMailbox(context, id, async (before) => {
    const at = context.now();
    let mailbox: Mailbox = before;
    for (const claim of before.claims.filter((each) => each.request === request || each.until <= at)) {
      const { seatId, playerId, gameId } = claim;
      // Read after the mailbox. If the game has had the hold and lost it since, the mailbox has changed too.
      const isTaken = (await readUnpostedReleases(context.table, gameId)).some((release) => release.seatId === seatId);
      mailbox = isTaken
        ? { claims: mailbox.claims.filter((each) => each !== claim), letters: mailbox.letters }
        : withRelease(context, mailbox, { seatId, playerId, gameId, ...UNPLAYED }, { at });
    }
    return mailbox;
  });
}

/** Deletes a game that does not load, or whose rules throw. Its seats are released with their last scores. */
export async function discardGame(context: Context, id: string, hasTime = (): boolean => true): Promise<boolean> {
  for (const release of await readUnpostedReleases(context.table, id))
    await postRelease(context, id, release, context.now());
  return deleteGame(context.table, id, hasTime);
}
