import type { Job } from '../../game/outbox.ts';
import { isMailbox } from '../../store/keys.ts';

/** A listener's failure that also says how long it wants to be left alone. */
export class ListenerPaused extends Error {
  override readonly name = 'ListenerPaused';

  constructor(
    message: string,
    readonly waitMs: number,
  ) {
    super(message);
  }
}

/** A notice that will never be delivered, or one that is kept although it has failed for three days. Either rings an alarm. */
export class NoticeDropped extends Error {
  override readonly name = 'NoticeDropped';
  readonly gameId?: string;

  /** `id` is that of its game or its mailbox. */
  constructor(id: string, { type, to }: Pick<Job, 'type' | 'to'>, fate: string, cause: unknown) {
    super(`${type} of ${nameOf(id)} for ${to} ${fate}.`, { cause });
    this.gameId = isMailbox(id) ? undefined : id;
  }
}

export function nameOf(id: string): string {
  return isMailbox(id) ? id : `game ${id}`;
}
