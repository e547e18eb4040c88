// Hands a notice to the config's `onEvent`, or posts it to the webhook as the Standard Webhooks specification says.
import { Webhook } from 'standardwebhooks';
import type { Notice } from '../service/answers.ts';
import type { CourierContext } from '../service/outbox/courier.ts';
import { ListenerPaused } from '../service/outbox/failures.ts';
import { LONGEST_WAIT_MS } from '../service/outbox/jobs.ts';
import type { Connection } from '../store/connection.ts';
import { serverIn } from './backend/server.ts';
import { within } from './backend/timeLimit.ts';
import type { WebhookSettings } from './settings.ts';
import type { RequestContext, Stage } from './stage.ts';

const GONE = 410;
const OVERLOADED = [429, 502, 504];
const OVERLOAD_PAUSE_MS = 30_000;

/** By stage, the answer with which its webhook last asked for a pause. A function posts nothing until that is over. */
const pauses = new WeakMap<Connection, { url: string; status: number; until: number }>();

export function withListeners(context: RequestContext): CourierContext {
  const { stage } = context;
  return {
    ...context,
    tell: (listener, notice, limitMs) =>
      within<unknown>(limitMs, (signal) =>
        listener === 'webhook'
          ? post(stage, notice, signal)
          : stage.games.onEvent?.(notice as never, serverIn(context) as never),
      ),
  };
}

async function post({ settings, table, now }: Stage, notice: Notice, signal: AbortSignal): Promise<void> {
  const { url, secrets } = settings.webhook as WebhookSettings;
  const pause = pauses.get(table.connection);
  if (pause?.url === url && now() < pause.until)
    throw new ListenerPaused(`It was held back, since the receiver answered ${pause.status}.`, pause.until - now());

  const body = JSON.stringify(notice);
  // The real time and not the stage's, since the receiver compares it with its own clock.
  const sentAt = new Date();
  const headers = {
    'content-type': 'application/json',
    'webhook-id': notice.id,
    'webhook-timestamp': String(Math.floor(sentAt.getTime() / 1000)),
    'webhook-signature': secrets.map((secret) => new Webhook(secret).sign(notice.id, sentAt, body)).join(' '),
  };
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal });
  await response.body?.cancel();
  if (response.ok) return;

  const [{ status }, waitMs] = [response, pauseAskedBy(response)];
  if (waitMs === 0) throw new Error(`The receiver answered ${status}.`);
  pauses.set(table.connection, { url, status, until: now() + waitMs });
  throw new ListenerPaused(`The receiver answered ${status}.`, waitMs);
}

/** `Retry-After` is a number of seconds or a date. One that is neither, or is past, counts as absent. */
function pauseAskedBy({ status, headers }: Response): number {
  if (status === GONE) return Infinity;
  const retryAfter = headers.get('retry-after') ?? '';
  const askedMs = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  if (askedMs > 0) return Math.min(askedMs, LONGEST_WAIT_MS);
  return OVERLOADED.includes(status) ? OVERLOAD_PAUSE_MS : 0;
}
