// Comings and goings at an open table.
import { awaitingOf, type Why } from 'parlour/engine';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isPerson, seatOf } from '../../../engine/setup.ts';
import type { Game, History } from '../../../game/game.ts';
import type { RulesEntry } from '../../state/catalogue.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { Button } from '../../ui/Button.tsx';
import { Select } from '../../ui/fields.tsx';
import { OptionFields } from '../../ui/options.tsx';
import { capitalised } from '../../ui/words.ts';
import { nameAfter, type Chosen } from './script.ts';
import type { Table } from './useTable.ts';

/** The people who could sit down. */
export interface People {
  /** Somebody who has not been here. */
  readonly next: string;
  readonly gone: readonly string[];
}

interface SeatProps {
  table: Table;
  game: Game;
  seat: number;
}

const GOINGS: Record<Why, string> = { left: 'Leave', resigned: 'Resign', timeout: 'Time out', removed: 'Remove' };

export function peopleIn({ match }: Game, history: History['steps']): People {
  const came = history.map(({ entry }) => (entry.type === 'join' ? entry.occupant : undefined)).filter(isPerson);
  const names = [...new Set(came.map(({ playerId }) => playerId))];
  return { next: nameAfter(names.length), gone: names.filter((name) => seatOf(match.setup, name) === null) };
}

export function EmptySeat({
  entry,
  table,
  game,
  seat,
  people,
}: SeatProps & { entry: RulesEntry; people: People }): VNode {
  const [wanted, want] = useState<string>();
  const [seatOptions, setSeatOptions] = useState<Chosen>();
  const bot = entry.bots.find((level) => level === wanted);
  const playerId = people.gone.find((name) => name === wanted) ?? people.next;
  const sit = (): void => table.act({ seat, newcomer: { ...(bot ? { bot } : { playerId }), seatOptions } });
  return (
    <section class="panel pane empty" aria-label={`Seat ${seat}`}>
      <div class="pane-heading">
        <Avatar seat={seat} holder={{ name: String(seat) }} />
        <h2>
          Seat {seat} <small>Empty</small>
        </h2>
      </div>
      {!game.match.position.result && (
        <div class="fields">
          <Select<string>
            label="Who"
            choices={[
              [people.next, people.next],
              ...people.gone.map((name) => [name, `${name}, again`] as const),
              ...entry.bots.map((level) => [level, `${capitalised(level)} bot`] as const),
            ]}
            value={bot ?? playerId}
            onChange={want}
          />
          <OptionFields schema={entry.seatOptions} options={seatOptions ?? {}} onChange={setSeatOptions} />
          <Button icon="person" onPress={sit}>
            Sit down
          </Button>
        </div>
      )}
    </section>
  );
}

/** A button for each `why` that `remove` may get. As on a server, a bot can only be removed. */
export function GettingUp({ table, game: { match }, seat }: SeatProps): VNode {
  const mayGo = (why: Why): boolean =>
    !match.position.out.includes(seat) &&
    (why === 'removed' || isPerson(match.setup.seats[seat])) &&
    (why !== 'timeout' || awaitingOf(match).includes(seat));
  return (
    <div class="getting-up" role="group" aria-label="Get up">
      {(Object.keys(GOINGS) as Why[]).map((why) => (
        <Button key={why} onPress={mayGo(why) && (() => table.act({ seat, why }))}>
          {GOINGS[why]}
        </Button>
      ))}
    </div>
  );
}
