// The two lists of people on the player's own page.
import type { Opponent, Player } from 'parlour/client';
import type { ComponentChildren, VNode } from 'preact';
import { nameOf } from '../game/wording.ts';
import { rulesName } from '../project.ts';
import { useHistoryState } from '../state/history.ts';
import { playerLink } from '../state/route.ts';
import { parlour, token } from '../state/session.ts';
import { useHasFailed, usePolled } from '../state/usePolled.ts';
import { Button } from '../ui/Button.tsx';
import { setBlocked, useBlocked } from './blocks.ts';
import { PlayerName } from './PlayerName.tsx';

const FIRST_ROWS = 5;
const WHAT = 'your opponents';
const DAY_FORMAT = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });

const loadOpponents = async (): Promise<Opponent[]> => (token.get() ? (await parlour.opponents()).opponents : []);

export function People(): VNode {
  const [met, blocked] = [usePolled(loadOpponents, WHAT), useBlocked()];
  const hasFailed = useHasFailed(WHAT);
  const opponents = met?.filter(({ player }) => !blocked?.some(({ id }) => id === player.id));
  return (
    <>
      <List
        title="Recent opponents"
        empty={
          met
            ? 'The people whom you play will be listed here.'
            : hasFailed
              ? 'This list could not be loaded.'
              : 'Looking…'
        }
        rows={opponents?.map(({ player, rules, at }) => (
          <Row key={player.id} player={player} note={`${rulesName(rules)} · ${DAY_FORMAT.format(new Date(at))}`}>
            <a class="button" href={playerLink(player.id)}>
              Challenge
            </a>
          </Row>
        ))}
      />
      <List
        title="Blocked players"
        empty={blocked ? 'Nobody. Press a player’s name to block them.' : 'Looking…'}
        rows={blocked?.map((player) => (
          <Row key={player.id} player={player}>
            <Button onPress={() => setBlocked(player, false)}>Unblock</Button>
          </Row>
        ))}
      />
    </>
  );
}

function List({ title, empty, rows = [] }: { title: string; empty: string; rows?: VNode[] }): VNode {
  const [showsAll, setShowsAll] = useHistoryState(title, false);
  const shown = showsAll ? rows : rows.slice(0, FIRST_ROWS);
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      {rows.length > 0 ? <ul class="people">{shown}</ul> : <p class="muted">{empty}</p>}
      {shown.length < rows.length && <Button onPress={() => setShowsAll(true)}>Show all {rows.length}</Button>}
    </section>
  );
}

function Row({ player, note, children }: { player: Player; note?: string; children: ComponentChildren }): VNode {
  const name = nameOf(player);
  return (
    <li>
      <div>
        <PlayerName player={{ ...player, name }}>{name}</PlayerName>
        {note && <small class="muted">{note}</small>}
      </div>
      <div role="group" aria-label={name}>
        {children}
      </div>
    </li>
  );
}
