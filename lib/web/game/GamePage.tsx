import type { VNode } from 'preact';
import { DeadEnd } from '../shell/DeadEnd.tsx';
import type { Catalogue } from '../state/catalogue.ts';
import { Table } from './Table.tsx';
import { useGame } from './useGame.ts';
import { usePlayback } from './usePlayback.ts';
import { WaitingRoom } from './WaitingRoom.tsx';

export function GamePage({ id, catalogue }: { id: string; catalogue: Catalogue }): VNode {
  const [playback, controls] = usePlayback();
  const feed = useGame(id, controls.receive);
  if (feed.refusal) return <DeadEnd title="No table for you here">{feed.refusal}</DeadEnd>;
  if (!playback) return <p class="loading">Finding your table…</p>;

  const game = playback.shown;
  const rules = catalogue.find((entry) => entry.id === game.rules);
  if (!rules) return <DeadEnd title="This game is new here">Reload the page to play it.</DeadEnd>;
  if (game.status === 'waiting') return <WaitingRoom game={game} rules={rules} feed={feed} />;
  if (!game.view) return <DeadEnd title="This game was called off">It was abandoned before play began.</DeadEnd>;
  return <Table playback={playback} controls={controls} rules={rules} feed={feed} />;
}
