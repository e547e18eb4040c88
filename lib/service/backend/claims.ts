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
// 5. A quick match may try several tables. Its claim goes along to each that has the same terms, so it stakes once.
//
// This relies on no write reaching the table over 45 seconds after its request has ended.
import { createHash } from 'node:crypto';
import { defaultSeatOptions } from '../../engine/contract.ts';
import type { Seat } from '../../engine/rules.ts';
import { seatOf, seatOptionsOf, type Person } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { UNPLAYED, type Hold } from '../../game/holds.ts';
import { loadGame, type StoredGame } from '../../store/games.ts';
import { mailboxId } from '../../store/keys.ts';
import { readUnpostedReleases, type Claim, type Mailbox } from '../../store/mailboxes.ts';
import { deleteGame } from '../../store/sweep.ts';
import { canonicalJson } from '../../store/values.ts';
import { oncePerRequest, type Backend, type Context } from '../context.ts';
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
  const terms = termsOf(game, seatOptions);
  const used = [...(game.holds ?? []), ...game.outbox.flatMap(({ release }) => release ?? [])];
  const isNew = ({ seatId }: Hold): boolean => used.every((hold) => hold.seatId !== seatId);
  const isOpen = (claim: Claim): boolean => claim.terms === terms && isNew(claim);
  const id = mailboxId(playerId, game.id);
  backend.mailboxes.add(id);
  await carryClaim(context, backend, terms, id);
  const { claims } = await changeMailbox(context, id, async (mailbox) => {
    const open = mailbox.claims.find(isOpen);
    const until = context.now() + CLAIM_MS;
    if (open?.request === backend.request) return mailbox;
    if (open) return withClaim(mailbox, { ...open, request: null, until });
    const stored = mailbox.revision === null ? [] : await readUnpostedReleases(context.table, game.id);
    if (stored.some((hold) => hold.playerId === playerId && isNew(hold))) return mailbox;
    // Only from this mailbox: if an earlier attempt opened the carried claim, a repeat may have used it up since.
    const seatId = ownClaim(backend, mailbox, sealed(terms))?.seatId ?? newPlayerId();
    return withClaim(mailbox, { seatId, playerId, gameId: game.id, terms, request: backend.request, until });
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
  await oncePerRequest(context, `seat#${seatId}#${game.id}`, async () => backend.beforeSeat?.(input));
  return { seatId, playerId };
}

/** A hash of all that a stake may depend on. A game that was loaded has its keys in another order. */
function termsOf({ match: { setup }, settings, rating }: Game, seatOptions: object): string {
  const asked = [setup.rules.contract.id, setup.options, setup.seats.length, settings, rating !== null, seatOptions];
  return createHash('sha256').update(canonicalJson(asked)).digest('base64url');
}

function sealed(terms: string): string {
  return `moving ${terms}`;
}

function ownClaim({ request }: Backend, { claims }: Mailbox, terms: string): Claim | undefined {
  return claims.find((claim) => claim.request === request && claim.terms === terms);
}

/**
 * Brings to the mailbox `to` a claim on the same terms that this request alone has made, and not used, in another game.
 * On its way it has terms that no repeat asks for. So a crash that leaves it in both releases it twice, as unplayed.
 */
async function carryClaim(context: Context, backend: Backend, terms: string, to: string): Promise<void> {
  for (const from of [...backend.mailboxes].filter((id) => id !== to)) {
    const left = await changeMailbox(context, from, async (mailbox) => {
      const claim = ownClaim(backend, mailbox, terms);
      if (!claim || (await isTaken(context, claim))) return mailbox;
      return withClaim(mailbox, { ...claim, terms: sealed(terms) });
    });
    const claim = ownClaim(backend, left, sealed(terms));
    if (!claim) continue;
    await changeMailbox(context, to, (mailbox) => withClaim(mailbox, claim));
    await changeMailbox(context, from, (mailbox) => withoutClaim(mailbox, claim));
    backend.mailboxes.delete(from);
    return;
  }
}

/**
 * For a player who leaves a waiting game to sit at another. Their hold becomes a claim again, and the game is given
 * without it, to be written on condition of `stored`. If the hold has another claim, it stays and is released as usual.
 */
export async function reclaimSeat(context: Context, stored: StoredGame, playerId: string): Promise<Game> {
  const [{ backend }, { game }] = [context, stored];
  const hold = game.holds?.find((each) => each.playerId === playerId);
  if (!backend || !hold) return game;
  const { setup } = game.match;
  const terms = termsOf(game, seatOptionsOf(setup, seatOf(setup, playerId) as Seat));
  const id = mailboxId(playerId, game.id);
  backend.mailboxes.add(id);
  const claim = { ...hold, gameId: game.id, terms, request: backend.request, until: context.now() + CLAIM_MS };
  const isSame = ({ seatId }: Claim): boolean => seatId === hold.seatId;
  const { claims } = await changeMailbox(context, id, async (mailbox) => {
    // Read after the mailbox, so that a seat which has been released is not claimed again.
    const isFree = !mailbox.claims.some(isSame) && (await loadGame(context, game.id))?.revision === stored.revision;
    return isFree ? withClaim(mailbox, claim) : mailbox;
  });
  if (claims.find(isSame)?.request !== backend.request) return game;
  return { ...game, holds: game.holds?.filter((each) => each !== hold) };
}

/** It replaces any claim that has the same `seatId`. */
function withClaim(mailbox: Mailbox, claim: Claim): Mailbox {
  const { claims, letters } = withoutClaim(mailbox, claim);
  if (claims.length === mailbox.claims.length && claims.length + letters.length >= MAX_PENDING)
    throw rateLimited('Your earlier seats in this game are still being settled.', CLAIM_MS);
  return { claims: [...claims, claim], letters };
}

function withoutClaim({ claims, letters }: Mailbox, { seatId }: Claim): Mailbox {
  return { claims: claims.filter((each) => each.seatId !== seatId), letters };
}

/** Read after the mailbox. If the game has had the hold and lost it since, the mailbox has changed too. */
async function isTaken({ table }: Context, { gameId, seatId }: Claim): Promise<boolean> {
  return (await readUnpostedReleases(table, gameId)).some((release) => release.seatId === seatId);
}

/** Ends the claims whose requests are over. With `request`, those that only it has used. */
export function settleClaims(context: Context, id: string, request?: number): Promise<Mailbox> {
  return changeMailbox(context, id, async (before) => {
    const at = context.now();
    let mailbox: Mailbox = before;
    for (const claim of before.claims.filter((each) => each.request === request || each.until <= at)) {
      const { seatId, playerId, gameId } = claim;
      mailbox = (await isTaken(context, claim))
        ? withoutClaim(mailbox, claim)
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
