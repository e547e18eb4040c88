import type { Level, NewGame as Request } from 'parlour/client';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { RulesEntry } from '../state/catalogue.ts';
import { newNonce } from '../state/nonce.ts';
import { preferredLevel } from '../state/preferences.ts';
import { matchLink, openGame } from '../state/route.ts';
import { asPlayer, parlour } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { useAction } from '../state/useAction.ts';
import { Button } from '../ui/Button.tsx';
import { Choice } from '../ui/Choice.tsx';
import { NameField } from '../ui/NameField.tsx';
import { OptionField, optionsOf } from './OptionField.tsx';
import { TableSettings, type Settings } from './TableSettings.tsx';

export function NewGame({ rules }: { rules: RulesEntry }): VNode {
  const { min, max } = rules.players;
  const form = useRef<HTMLFormElement>(null);
  const [players, setPlayers] = useState(Math.min(Math.max(min, 2), max));
  const [options, setOptions] = useState<Record<string, unknown>>({});
  const [settings, setSettings] = useState<Settings>({ visibility: 'private' });
  const preferred = useStore(preferredLevel);
  const level = rules.bots.find((each) => each === preferred) ?? rules.bots[0];
  const [run, busy] = useAction();

  const start = (bots: Level[]): void => {
    if (!form.current?.reportValidity()) return;
    // The options were made from the server's own schema, which the types cannot know.
    const request = { rules: rules.id, players, options, bots, nonce: newNonce(), ...settings } as Request;
    run(() => asPlayer(() => parlour.startGame(request)).then(openGame));
  };

  return (
    <form ref={form} class="panel new-game" aria-label="New game" onSubmit={(event) => event.preventDefault()}>
      <h2>{rules.name}</h2>
      <p class="muted">{rules.summary}</p>
      <div class="fields">
        <NameField />
        {level && <Choice label="Bot level" choices={rules.bots} value={level} onChange={preferredLevel.set} />}
      </div>
      <div class="buttons ways-to-play">
        {level && (
          <Button primary icon="bot" onPress={!busy && (() => start(Array<Level>(players - 1).fill(level)))}>
            {players > 2 ? `Play ${players - 1} bots` : 'Play a bot'}
          </Button>
        )}
        <Button primary={!level} icon="link" onPress={!busy && (() => start([]))}>
          {players > 2 ? 'Invite friends' : 'Invite a friend'}
        </Button>
        {min <= 2 && max >= 2 && (
          <Button icon="bolt" onPress={() => location.assign(matchLink(rules.id))}>
            Quick match
          </Button>
        )}
      </div>
      <div class="fields house-rules">
        {min < max && (
          <OptionField
            schema={{ description: 'Players', type: 'integer', minimum: min, maximum: max }}
            value={players}
            onChange={(count) => setPlayers(Number(count))}
          />
        )}
        {optionsOf(rules).map(([name, schema]) => (
          <OptionField
            key={name}
            schema={schema}
            value={options[name] ?? schema.default}
            onChange={(value) => setOptions({ ...options, [name]: value })}
          />
        ))}
        <TableSettings settings={settings} hasBots={!!level} onChange={setSettings} />
      </div>
    </form>
  );
}
