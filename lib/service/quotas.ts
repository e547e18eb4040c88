import { countUse, HOUR_MS } from '../store/quotas.ts';
import type { Caller, Context } from './context.ts';
import { Refusal } from './refusal.ts';

export function spendSignUp(context: Context, network: string): Promise<void> {
  return spend(context, `sign-ups#${network}`, context.limits.signUpsPerHour, 'sign-ups from your address');
}

export function spendNewGame(context: Context, caller: Caller): Promise<void> {
  return spend(context, `games#${caller.id}`, context.limits.gamesPerHour, 'new games for one player');
}

async function spend(context: Context, subject: string, limit: number | null, what: string): Promise<void> {
  const now = context.now();
  if (limit === null || (await countUse(context.table, subject, limit, now))) return;
  const retryAfterSeconds = Math.ceil((HOUR_MS - (now % HOUR_MS)) / 1000);
  const wait = `${Math.ceil(retryAfterSeconds / 60)} min`;
  throw new Refusal('rate-limited', `The limit of ${what} is ${limit} an hour. Try again in ${wait}.`, {
    retryAfterSeconds,
  });
}
