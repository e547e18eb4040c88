// A studio's say in a game that a player is about to make.
import type { Rules } from '../../engine/rules.ts';
import { isOpenTable, isPerson, type Occupant } from '../../engine/setup.ts';
import { isInvited, isRematch, type GamePlan } from '../../game/lobby.ts';
import { UNTIMED } from '../../game/settings.ts';
import type { Player } from '../answers.ts';
import type { Context } from '../context.ts';
import { Refusal } from '../refusals.ts';
import type { NewGameSettings } from './types.ts';

/** A bot's chips are staked by nobody, so by default none sits where people's are. */
export function allowsBots({ games }: Pick<Context, 'games'>, rules: Rules): boolean {
  return !(games.hooks?.beforeSeat && isOpenTable(rules));
}

export function metadataJson(metadata: unknown): string | undefined {
  return metadata == null ? undefined : JSON.stringify(metadata);
}

/** The plan as `beforeCreate` leaves it. */
export async function approvedPlan(context: Context, player: Player, plan: GamePlan): Promise<GamePlan> {
  const { rules, seats } = plan.setup;
  const usual = { ...UNTIMED, reveal: true, allowBots: allowsBots(context, rules), ...plan.settings };
  if (!context.backend?.beforeCreate) return { ...plan, settings: usual };
  const asked: NewGameSettings = {
    ...usual,
    rules: rules.contract.id,
    kind: plan.queued ? 'quickMatch' : isRematch(plan) ? 'rematch' : 'new',
    queue: plan.queued?.name ?? null,
    players: seats.length,
    options: plan.setup.options,
    rated: plan.rated ?? false,
    bots: seats.flatMap((each) => (each && !isPerson(each) ? each.bot : [])),
    invite: seats.filter(isInvited).map(({ playerId }) => playerId),
    metadata: null,
  };
  const given = await context.backend.beforeCreate({ player, settings: asked });
  const { visibility, hints, turnSeconds, bankSeconds, incrementSeconds, missesAllowed, botSeconds, reveal } = given;
  const times = { turnSeconds, bankSeconds, incrementSeconds, missesAllowed, botSeconds };
  const resized = withSize(seats, given.players);
  return {
    ...plan,
    setup: { ...plan.setup, options: given.options, seats: resized },
    creator: resized.indexOf(seats[plan.creator ?? 0] ?? null),
    rated: given.rated,
    settings: {
      visibility,
      hints,
      ...times,
      reveal,
      allowBots: given.allowBots,
      metadata: metadataJson(given.metadata),
    },
  };
}

/** Adds or takes away open seats. */
function withSize(seats: readonly (Occupant | null)[], size: number): readonly (Occupant | null)[] {
  if (seats.length <= size) return [...seats, ...Array<null>(size - seats.length).fill(null)];
  if (seats.includes(null)) return withSize(seats.toSpliced(seats.lastIndexOf(null), 1), size);
  throw new Refusal('not-allowed', `This game has ${size} seats here. List fewer in "invite" or "bots".`);
}
