// Putting notices in a mailbox. The courier takes them out.
import type { Listener, Release } from '../../game/outbox.ts';
import { mailboxId } from '../../store/keys.ts';
import { readMailbox, replaceMailbox, type Letter, type Mailbox, type StoredMailbox } from '../../store/mailboxes.ts';
import type { Profile } from '../../store/players.ts';
import type { StoredReport } from '../../store/reports.ts';
import type { Context } from '../context.ts';
import { retryOnConflict } from '../play/change.ts';

/** To change nothing, `change` gives the mailbox back. It may meet its own earlier attempt. */
export function changeMailbox(
  context: Context,
  id: string,
  change: (mailbox: StoredMailbox) => Mailbox | Promise<Mailbox>,
): Promise<Mailbox> {
  return retryOnConflict(context, async () => {
    const before = await readMailbox(context.table, id);
    const mailbox = await change(before);
    if (mailbox === before) return before;
    if (!(await replaceMailbox(context.table, before, mailbox, context.now()))) return null;
    if (mailbox.letters.some(({ retryAt }) => retryAt === null)) context.wakeCourier(id);
    return mailbox;
  });
}

/** Whether the stage's settings send that listener notices of that type. A stake depends on a release, so no setting hides it from `onEvent`. */
export function isWanted({ audience }: Context, to: Listener, type: Letter['type']): boolean {
  return audience.listeners.includes(to) && (audience.types.includes(type) || isKept({ to, type }));
}

/** Such a notice is never dropped. */
export function isKept({ to, type }: { to: string; type: Letter['type'] }): boolean {
  return to === 'onEvent' && type === 'seat.released';
}

function withNotice(context: Context, mailbox: Mailbox, notice: Omit<Letter, 'to'>): Mailbox {
  const { listeners, isTentative } = context.audience;
  const added = listeners
    .filter((to) => isWanted(context, to, notice.type))
    .filter((to) => !mailbox.letters.some((letter) => letter.id === notice.id && letter.to === to))
    .map((to) => ({ ...notice, to, isTentative }));
  return added.length === 0 ? mailbox : { claims: mailbox.claims, letters: [...mailbox.letters, ...added] };
}

/** It ends the seat's claim, if that is still there, and is sent no sooner than `notBefore`. */
export function withRelease(
  context: Context,
  { claims, letters }: Mailbox,
  data: Release & { gameId: string },
  { at, notBefore }: { at: number; notBefore?: number },
): Mailbox {
  const rest = { claims: claims.filter(({ seatId }) => seatId !== data.seatId), letters };
  const retryAt = notBefore ?? null;
  return withNotice(context, rest, { id: `${data.seatId}_released`, type: 'seat.released', at, retryAt, data });
}

/** A request that still has the seat's claim may be calling `beforeSeat`, so the release waits for it. */
export async function postRelease(context: Context, gameId: string, release: Release, at: number): Promise<void> {
  await changeMailbox(context, mailboxId(release.playerId, gameId), (mailbox) => {
    const notBefore = mailbox.claims.find(({ seatId }) => seatId === release.seatId)?.until;
    return withRelease(context, mailbox, { ...release, gameId }, { at, notBefore });
  });
}

export async function postRemoval(context: Context, { id: playerId, bannedAt, erasedAt }: Profile): Promise<void> {
  const [what, at] = erasedAt === undefined ? (['banned', bannedAt ?? 0] as const) : (['erased', erasedAt] as const);
  const id = [playerId, what, at.toString(36)].join('_');
  if (context.audience.listeners.length === 0) return;
  await changeMailbox(context, mailboxId(playerId), (mailbox) =>
    withNotice(context, mailbox, { id, type: `player.${what}`, at, retryAt: null, data: { playerId } }),
  );
}

/**
 * The letter holds only the report's id, so that an erasure leaves no copy of it. A mailbox outlasts its letters by a day,
 * so a repeat of the request posts no second one.
 */
export async function postReport(context: Context, { id, at, reporter }: StoredReport): Promise<void> {
  if (context.audience.listeners.length === 0) return;
  const notice = { id: `${id}_reported`, type: 'player.reported', at, retryAt: null, data: { reportId: id } } as const;
  await changeMailbox(context, mailboxId(reporter.id, id), (mailbox) =>
    mailbox.revision === null ? withNotice(context, mailbox, notice) : mailbox,
  );
}
