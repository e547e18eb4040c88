import { createHash } from 'node:crypto';
import type { Visibility } from '../engine/game.ts';
import type { Rules } from '../engine/rules.ts';
import type { GamePlan } from '../engine/seating.ts';
import type { Level, Setup } from '../engine/setup.ts';
import { requireBots } from './access.ts';
import type { GameAnswer } from './answers.ts';
import { currentGame } from './change.ts';
import type { Caller, Context } from './context.ts';
import { createOnce, personOf } from './createGame.ts';
import { deriveGameId, newGameId, newSeed } from './ids.ts';
import { answerWith } from './present.ts';
import { Refusal } from './refusal.ts';

export interface NewGame {
  readonly rules: string;
  readonly players: number;
  readonly options: Setup['options'];
  readonly bots: readonly Level[];
  readonly visibility: Visibility;
  readonly nonce?: string;
  readonly turnSeconds?: number;
  readonly hints?: boolean;
}

export async function startGame(context: Context, caller: Caller, wish: NewGame, key?: string): Promise<GameAnswer> {
  const id = key === undefined ? newGameId() : await deriveGameId(context, 'start', caller.id, key);
  const plan = planOf(id, caller, currentRules(context, wish.rules), wish);
  const game = (await createOnce(context, caller, plan)) ?? (await currentGame(context, id));
  if (game.requestHash !== plan.requestHash) {
    throw new Refusal('key-reused', 'That Idempotency-Key was used with another body. Send a new key for a new game.');
  }
  return answerWith(context, caller, { game, since: 0 });
}

export function currentRules({ table }: Context, id: string): Rules {
  const rules = table.findRules(id);
  if (!rules) throw new Refusal('not-allowed', `New games of ${id} can no longer be started here.`);
  return rules;
}

function planOf(id: string, caller: Caller, rules: Rules, wish: NewGame): GamePlan {
  const { players, options, bots, visibility, nonce = '', turnSeconds = null } = wish;
  if (bots.length > 0) requireBots(rules);
  const open = players - 1 - bots.length;
  if (open < 0) {
    const cause = `"bots" lists ${bots.length}, but only ${players - 1} can join you when "players" is ${players}.`;
    throw new Refusal('invalid-request', `${cause} Raise "players" or list fewer.`);
  }
  const seats = [personOf(caller, nonce), ...Array<null>(open).fill(null), ...bots.map((bot) => ({ bot }))];
  const settings = { visibility, turnSeconds, hints: wish.hints ?? open === 0 };
  const meaning = JSON.stringify([wish.rules, players, options, bots, nonce, settings]);
  const requestHash = createHash('sha256').update(meaning).digest('base64url').slice(0, 11);
  return { setup: { id, rules, options, seed: newSeed(), seats }, settings, requestHash };
}
