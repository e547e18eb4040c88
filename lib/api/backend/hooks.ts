// Runs a project's hooks within a request: their time limit, what they may give back, and the claims that they leave.
import * as v from 'valibot';
import { settleClaims } from '../../service/backend/claims.ts';
import { isStudioRefusal, type HookName, type Hooks, type Server } from '../../service/backend/types.ts';
import type { Backend } from '../../service/context.ts';
import { Refusal } from '../../service/refusals.ts';
import { isTableFailure, newRevision } from '../../store/table.ts';
import { validate } from '../input.ts';
import * as requests from '../requests.ts';
import type { ServedRoute } from '../route.ts';
import type { RequestContext } from '../stage.ts';
import { readChangedSettings } from './schemas.ts';
import { serverOf } from './server.ts';
import { within } from './timeLimit.ts';

const HOOK_MS = 3000;

/** The row, with a use case that can call the hooks which it names. */
export function withHooks(route: ServedRoute): ServedRoute {
  async function useCase(plain: RequestContext, input: never): Promise<unknown> {
    if (!route.hooks?.some((name) => plain.games.hooks?.[name])) return route.useCase(plain, input);
    loadEarly(plain);
    const backend = backendOf(plain);
    const settle = (): Promise<unknown> =>
      Promise.all([...backend.mailboxes].map((id) => settleClaims(plain, id, backend.request).catch(plain.report)));
    try {
      const answer = await route.useCase({ ...plain, backend }, input);
      await settle();
      return answer;
    } catch (error) {
      // After any other failure a write may still be on its way, so the claims are left to the sweep.
      if (error instanceof Refusal && error.code !== 'unavailable') await settle();
      throw error;
    }
  }
  return route.hooks ? { ...route, useCase } : route;
}

/** So that a cold start takes nothing from a hook's time. */
function loadEarly({ games }: RequestContext): void {
  try {
    games.loadCode?.();
  } catch {
    // Calling the hook loads it again, and reports the failure as the hook's.
  }
}

function backendOf(context: RequestContext): Backend {
  const { games } = context;
  const hooks = games.hooks as Hooks;
  /** `read` checks what the hook gave back. The hook gets a copy of its input, which it may change in place. */
  function bind<Input, Output>(
    name: HookName,
    read: (given: unknown, input: Input) => Output,
  ): ((input: Input) => Promise<Output>) | undefined {
    const hook = hooks[name] as ((input: Input, server: Server) => unknown) | undefined;
    if (!hook) return undefined;
    return (input) =>
      runHook(context, name, async (server) => {
        const given = await hook.call(hooks, structuredClone(input), server);
        // Whoever returns either of these means to refuse, so neither may let the request through.
        if (given instanceof Error || isStudioRefusal(given)) throw given;
        if (given === false) throw new Error('It returned false. To refuse, throw a Refusal.');
        try {
          return read(given, input);
        } catch (error) {
          throw new Error('What it returned is not valid.', { cause: error });
        }
      });
  }
  const checked = (field: 'name' | 'text', value: unknown): string =>
    validate(v.object({ [field]: requests[field] }), { [field]: value })[field] as string;
  return {
    request: newRevision(),
    mailboxes: new Set(),
    beforeCreate: bind('beforeCreate', (given, { settings }) =>
      given == null ? settings : readChangedSettings(games, settings, given),
    ),
    beforeSeat: bind('beforeSeat', () => null),
    beforeChat: bind('beforeChat', (given, { text }) => checked('text', given ?? text)),
    beforeName: bind('beforeName', (given, { name }) => checked('name', given ?? name)),
  };
}

/** When it ends, the hook's `server` takes no more calls. Unless it answers 503, all of those are known to be over. */
async function runHook<T>(context: RequestContext, name: HookName, hook: (server: Server) => Promise<T>): Promise<T> {
  const table = { ...context.table, giveUpAt: Math.min(context.table.giveUpAt, performance.now() + HOOK_MS) };
  const calls: Promise<unknown>[] = [];
  let isOver = false;
  const server = serverOf(async (call) => {
    if (isOver) throw new Error(`${name} is over, so its \`server\` takes no more calls.`);
    const result = call({ ...context, table });
    calls.push(
      result.then(
        () => undefined,
        (error: unknown) => (isInDoubt(error) ? error : undefined),
      ),
    );
    return result;
  }, context.now);

  const [outcome] = await Promise.allSettled([within(HOOK_MS, () => hook(server))]);
  isOver = true;
  // A call in doubt fails the hook even if it caught that, since a release must not overtake the write.
  const thrown = (await Promise.all(calls)).find(Boolean) ?? (outcome as PromiseRejectedResult).reason;
  if (outcome.status === 'fulfilled' && !thrown) return outcome.value;
  if (isStudioRefusal(thrown)) throw new Refusal('not-allowed', thrown.message);
  const cause = new Error(`The hook ${name} failed.`, { cause: thrown });
  throw new Refusal('unavailable', 'The server could not finish its checks. Try again in a moment.', {
    retryAfterSeconds: 1,
    cause,
  });
}

/** Such a call may or may not have written. */
function isInDoubt(error: unknown): boolean {
  return isTableFailure(error) || (error instanceof Refusal && error.code === 'unavailable');
}
