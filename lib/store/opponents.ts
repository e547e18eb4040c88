// One item for each player lists whom they have played. It outlasts the games, and holds no names.
import { keys } from './keys.ts';
import { getItem, putRevised, type Table } from './table.ts';

export interface Meeting {
  readonly playerId: string;
  readonly gameId: string;
  readonly rules: string;
  readonly at: number;
}

interface Meetings {
  readonly meetings: readonly Meeting[];
  readonly revision: number | null;
}

type PackedMeeting = [playerId: string, gameId: string, rules: string, at: number];

export async function readMeetings(table: Table, ownerId: string): Promise<Meetings> {
  const item = await getItem(table, keys.opponents(ownerId));
  if (!item) return { meetings: [], revision: null };
  const meetings = (item.met as PackedMeeting[]).map(([playerId, gameId, rules, at]) => ({
    playerId,
    gameId,
    rules,
    at,
  }));
  return { meetings, revision: Number(item.revision) };
}

/** False if the item has left that revision. */
export async function replaceMeetings(
  table: Table,
  ownerId: string,
  { meetings, revision }: Meetings,
): Promise<boolean> {
  const met = meetings.map(({ playerId, gameId, rules, at }): PackedMeeting => [playerId, gameId, rules, at]);
  return (await putRevised(table, keys.opponents(ownerId), { met }, revision)) !== null;
}
