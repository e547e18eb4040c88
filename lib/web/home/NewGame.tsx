import type { Level, NewGame as Request } from 'parlour/client';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { startAction } from '../game/seating.ts';
import { RatingLink } from '../players/RatingLink.tsx';
import { useAction } from '../state/actions.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { matchLink, openGame } from '../state/route.ts';
import { createStore, preferredLevel, useStore } from '../state/store.ts';
import { Button } from '../ui/Button.tsx';
import { Choice, NameField, Select, useBotLevel, YesNo } from '../ui/fields.tsx';
import { OptionField, OptionFields } from '../ui/options.tsx';

interface Draft {
  readonly players: number;
  readonly settings: Settings;
  /** By the id of the rules, since each has its own. */
  readonly options: Record<string, Record<string, unknown>>;
}

/** Outlives the form, so that looking at another game, or another page, loses nothing that was chosen. */
const draft = createStore<Draft>({ players: 2, settings: { visibility: 'private' }, options: {} });
const change = (part: Partial<Draft>): void => draft.set({ ...draft.get(), ...part });

export function NewGame({ rules }: { rules: RulesEntry }): VNode {
  const { min, max } = rules.players;
  const form = useRef<HTMLFormElement>(null);
  const chosen = useStore(draft);
  const players = Math.min(Math.max(min, chosen.players), max);
  const options = chosen.options[rules.id] ?? {};
  // With no bots there are no hints, and no field in which to take the choice back.
  const settings = { ...chosen.settings, ...(!rules.bots.length && { hints: undefined }) };
  const hasQuickMatch = max >= 2;
  const preferred = useBotLevel(rules.bots);
  const level = players > 1 && preferred;
  const [run, busy] = useAction('new game');

  const start = (bots: Level[]): void => {
    if (!form.current?.reportValidity()) return;
    const rated = !!settings.rated && players > 1 && !bots.length;
    const terms = { ...settings, rated, ...(rated && { hints: false }) };
    // The options were made from the server's own schema, which the types cannot know.
    const request = { rules: rules.id, players, options, bots, ...terms } as Request;
    run({ ...startAction('your new game', request), done: openGame });
  };

  return (
    <form ref={form} class="panel new-game" aria-label="New game" onSubmit={(event) => event.preventDefault()}>
      <div class="panel-heading">
        <h2>{rules.name}</h2>
        {max > 1 && <RatingLink rules={rules.id} />}
      </div>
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
        <Button primary={!level} icon={players > 1 ? 'link' : 'die'} onPress={!busy && (() => start([]))}>
          {['Play alone', 'Invite a friend'][players - 1] ?? 'Invite friends'}
        </Button>
        {hasQuickMatch && (
          <Button icon="bolt" onPress={!busy && (() => location.assign(matchLink(rules.id, Math.max(players, 2))))}>
            {players > 2 ? `Quick match for ${players}` : 'Quick match'}
          </Button>
        )}
      </div>
      <p class="muted">{rules.summary}</p>
      <div class="fields house-rules">
        {min < max && (
          <OptionField
            schema={{ description: 'Players', type: 'integer', minimum: min, maximum: max }}
            value={players}
            onChange={(count) => change({ players: Number(count) })}
          />
        )}
        <OptionFields
          rules={rules}
          options={options}
          onChange={(next) => change({ options: { ...chosen.options, [rules.id]: next } })}
        />
        <GameSettings
          settings={settings}
          hasBots={!!preferred}
          hasRivals={players > 1}
          onChange={(next) => change({ settings: next })}
        />
        {hasQuickMatch && (
          <p class="muted small-print">
            These settings do not apply to a quick match{min < max && ', except for the number of players'}. It is
            public, with a minute for each turn.
          </p>
        )}
      </div>
    </form>
  );
}

type Settings = Pick<Request, 'visibility' | 'turnSeconds' | 'hints' | 'rated'>;

const CLOCKS = [
  [undefined, 'No limit'],
  [30, '30 seconds'],
  [60, '1 minute'],
  [300, '5 minutes'],
  [86_400, '1 day'],
] as const;

const VISIBILITIES = [
  ['private', 'Invited only'],
  ['unlisted', 'With the link'],
  ['public', 'Anyone'],
] as const;

const VISIBILITY_NOTES = {
  private: 'Only people with your link can take a seat, and only players can watch.',
  unlisted: 'Anyone with your link can take a seat, or watch.',
  public: 'The game is listed for all: a stranger can take any open seat, even one meant for a friend, or watch.',
};

const HINTS = [
  [undefined, 'Against bots'],
  [true, 'On'],
  [false, 'Off'],
] as const;

interface GameSettingsProps {
  settings: Settings;
  hasBots: boolean;
  hasRivals: boolean;
  onChange: (settings: Settings) => void;
}

/** What can be set under any rules. */
function GameSettings({ settings, hasBots, hasRivals, onChange }: GameSettingsProps): VNode {
  const field = <Name extends keyof Settings>(
    name: Name,
  ): { value: Settings[Name]; onChange: (value: Settings[Name]) => void } => ({
    value: settings[name],
    onChange: (value) => onChange({ ...settings, [name]: value }),
  });
  return (
    <>
      <Select label="Time for a turn" choices={CLOCKS} {...field('turnSeconds')} />
      <Select label="Who can sit or watch" choices={VISIBILITIES} {...field('visibility')} />
      {hasBots && <Select label="Hints" choices={HINTS} {...field('hints')} />}
      {hasRivals && <YesNo label="Rated" {...field('rated')} value={!!settings.rated} />}
      <p role="status" class="muted small-print">
        {VISIBILITY_NOTES[settings.visibility ?? 'private']}
        {hasRivals && settings.rated && ' A rated game has no hints, and a game against bots is never rated.'}
      </p>
    </>
  );
}
