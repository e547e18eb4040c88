// What a report keeps of a game's chat: only what its reporter was there to hear, whomever they have blocked.
import type { Position } from '../../engine/position.ts';
import { seatOf } from '../../engine/setup.ts';
import type { Game } from '../../game/game.ts';
import { readMessages, type StoredMessage } from '../../store/chat.ts';
import { readHistory } from '../../store/games.ts';
import { hasHeldSeat } from '../../store/holders.ts';
import { hasJoined } from '../../store/quotas.ts';
import type { Evidence } from '../../store/reports.ts';
import type { Context } from '../context.ts';
import { isSeated } from '../play/people.ts';
import { Refusal } from '../refusals.ts';

/**
 * Of the reported player's, and again of everyone else's, so that no other talk pushes theirs out. A message takes at most
 * 2.3 KB, which keeps a report well within an item's 400.
 */
const MESSAGES_KEPT = 50;

/** Whether the player sits in the game, or once did. */
export async function requireHasSat({ table }: Context, game: Game, playerId: string): Promise<void> {
  if (isSeated(game, playerId) || (await hasHeldSeat(table, game, playerId))) return;
  const { holders } = game.match.position;
  const hasLeft = game.lobby.vacated.some((each) => each.playerId === playerId && each.how === 'left');
  if (hasLeft || (!holders && (await hasJoined(table, game.id, playerId)))) return;
  throw new Refusal('not-a-player', 'You have not sat in that game. Report the player without it.');
}

export async function gatherEvidence(
  context: Context,
  game: Game,
  reporterId: string,
  playerId: string,
): Promise<Evidence[]> {
  const { messages } = await readMessages(context.table, game.id, 0);
  const heard = await (game.match.position.holders ? heardAtTable : heardInGame)(context, game, reporterId, messages);
  const kept = [true, false].flatMap((isTheirs) =>
    heard.filter((message) => (message.playerId === playerId) === isTheirs).slice(-MESSAGES_KEPT),
  );
  return kept.sort((a, b) => a.id - b.id).map(({ id, at, playerId, name, text }) => ({ id, at, playerId, name, text }));
}

async function heardAtTable(
  { table }: Context,
  game: Game,
  playerId: string,
  messages: StoredMessage[],
): Promise<StoredMessage[]> {
  const { position } = game.match;
  const since = Math.min(position.version, ...messages.map(({ version = Infinity }) => version));
  const { from, steps } = await readHistory(table, game, since);
  const positions = [from, ...steps.map((step) => step.position)];
  const sitsIn = ({ holders = [] }: Position): boolean => holders.some((holder) => holder?.playerId === playerId);
  return messages.filter(({ version = Infinity }) => sitsIn(positions[version - since] ?? position));
}

/**
 * One who left before play heard what was said until their `leave`. That entry names only a seat, so it is found by their
 * place among those who vacated one, counting from the end. If that is wrong, it finds an earlier `leave`.
 */
async function heardInGame(
  { table }: Context,
  game: Game,
  playerId: string,
  messages: StoredMessage[],
): Promise<StoredMessage[]> {
  if (isSeated(game, playerId)) return messages;
  const { steps } = await readHistory(table, game, 0);
  const leaves = steps.filter(({ entry }) => entry.type === 'leave');
  const notes = game.lobby.vacated.filter((each) => seatOf(game.match.setup, each.playerId) === null);
  const note = notes.findLastIndex((each) => each.playerId === playerId);
  const leftAt = leaves.at(note < 0 ? -1 : note - notes.length)?.entry.at ?? 0;
  return messages.filter(({ at }) => at <= leftAt);
}
