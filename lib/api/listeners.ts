// Hands a notice to the config's `onEvent`, or posts it to the webhook as the Standard Webhooks specification says.
import { Webhook } from 'standardwebhooks';
import type { Notice } from '../service/answers.ts';
import type { CourierContext } from '../service/notices/courier.ts';
import type { WebhookSettings } from './settings.ts';
import type { RequestContext, Stage } from './stage.ts';

export function withListeners(context: RequestContext): CourierContext {
  const { stage } = context;
  return {
    ...context,
    tell: (listener, notice, limitMs) =>
      within(limitMs, (signal) =>
        listener === 'webhook' ? post(stage, notice, signal) : stage.games.onEvent?.(notice as never),
      ),
  };
}

/** `onEvent` cannot be stopped, so past the limit it is only no longer waited for. */
async function within(limitMs: number, work: (signal: AbortSignal) => unknown): Promise<void> {
  const limit = new AbortController();
  const late = new Promise((_, reject) => limit.signal.addEventListener('abort', () => reject(limit.signal.reason)));
  const timer = setTimeout(() => limit.abort(new Error(`There was no answer in ${Math.round(limitMs)} ms.`)), limitMs);
  try {
    await Promise.race([late, work(limit.signal)]);
  } finally {
    clearTimeout(timer);
  }
}

async function post({ settings }: Stage, notice: Notice, signal: AbortSignal): Promise<void> {
  const { url, secrets } = settings.webhook as WebhookSettings;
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
  if (!response.ok) throw new Error(`The receiver answered ${response.status}.`);
}
