// What a game is to be played with. A new game and a challenge share it.
import type { NewGame, SeatOptions } from 'parlour/client';
import type { ComponentChildren, VNode } from 'preact';
import type { RulesEntry } from '../state/catalogue.ts';
import { useStore } from '../state/store.ts';
import { draft } from '../state/stored.ts';
import { Select, YesNo } from '../ui/fields.tsx';
import { OptionField, OptionFields } from '../ui/options.tsx';
import { spelledOut } from '../ui/words.ts';
import './home.css';

interface Chosen {
  readonly players: number;
  /** Of an open table, which is as large as it can be unless this is chosen. */
  readonly seats?: number;
  readonly settings: Settings;
  /** By the id of the rules, since each has its own. */
  readonly options: Record<string, Record<string, unknown>>;
}

const chosen = draft<Chosen>('terms', { players: 2, settings: { visibility: 'private' }, options: {} });
const change = (part: Partial<Chosen>): void => chosen.set({ ...chosen.get(), ...part });

/** By the id of the rules. It is kept from one table to the next. */
const brought = draft<Record<string, Record<string, unknown>>>('seatOptions', {});

/** The part of a request that says what the player brings. It is empty while they have chosen nothing. */
export function broughtTo(rules: string): { seatOptions?: SeatOptions } {
  const seatOptions = brought.get()[rules] as SeatOptions | undefined;
  return seatOptions ? { seatOptions } : {};
}

export function useSeatOptions({ id }: RulesEntry): { seatOptions?: SeatOptions } {
  useStore(brought);
  return broughtTo(id);
}

export function SeatOptionFields({ rules }: { rules: RulesEntry }): VNode {
  return (
    <OptionFields
      schema={rules.seatOptions}
      options={useSeatOptions(rules).seatOptions ?? {}}
      onChange={(next) => brought.set({ ...brought.get(), [rules.id]: next })}
    />
  );
}

type Terms = NewGame & { players: number };

/** What has been chosen, as far as these rules allow it at a table of `least` or more. */
export function useTerms(rules: RulesEntry, least = 1): Terms {
  const { settings, options, seats = Infinity, players: count } = useStore(chosen);
  const wanted = rules.openTable ? seats : count;
  const players = Math.min(Math.max(rules.players.min, least, wanted), rules.players.max);
  const rated = !!settings.rated && players > 1 && !rules.openTable;
  // With no bots there are no hints, and no field in which to take the choice back.
  const hints = rules.bots.length ? hintsOf(settings, rules) : undefined;
  const given = { ...settings, ...timeOf(settings, rules), ...useSeatOptions(rules) };
  // The options were made from the server's own schema, which the types cannot know.
  return { ...given, rules: rules.id, players, options: options[rules.id] ?? {}, rated, hints } as Terms;
}

/** People may join the bots at an open table, so there hints are off unless they are asked for. */
function hintsOf({ hints }: Settings, { openTable }: RulesEntry): boolean | undefined {
  return openTable ? !!hints : hints;
}

type Time = Record<'turnSeconds' | 'bankSeconds' | 'incrementSeconds', number>;

/** What has not been chosen is as the rules have it. 0 turns a default off. */
function timeOf(settings: Settings, { defaults }: RulesEntry): Time {
  const secondsOf = (name: keyof Time): number => settings[name] ?? defaults[name] ?? 0;
  const bankSeconds = secondsOf('bankSeconds');
  return {
    turnSeconds: secondsOf('turnSeconds'),
    bankSeconds,
    incrementSeconds: bankSeconds && secondsOf('incrementSeconds'),
  };
}

interface Props {
  rules: RulesEntry;
  least?: number;
  children?: ComponentChildren;
}

export function TermsFields({ rules, least = 1, children }: Props): VNode {
  const [minimum, maximum] = [Math.max(rules.players.min, least), rules.players.max];
  const { players } = useTerms(rules, least);
  const { settings, options } = chosen.get();
  return (
    <div class="fields house-rules">
      <SeatOptionFields rules={rules} />
      {minimum < maximum && (
        <OptionField
          schema={{ description: rules.openTable ? 'Seats' : 'Players', type: 'integer', minimum, maximum }}
          value={players}
          onChange={(count) => change({ [rules.openTable ? 'seats' : 'players']: Number(count) })}
        />
      )}
      <OptionFields
        schema={rules.options}
        options={options[rules.id] ?? {}}
        onChange={(next) => change({ options: { ...options, [rules.id]: next } })}
      />
      <GameSettings
        settings={settings}
        rules={rules}
        hasRivals={players > 1 && !rules.openTable}
        onChange={(next) => change({ settings: next })}
      />
      {children}
    </div>
  );
}

type Settings = Pick<NewGame, 'visibility' | 'hints' | 'rated' | 'reveal' | keyof Time>;

const TIMES = {
  turnSeconds: { label: 'Time for a turn', none: 'No limit', usual: [30, 60, 300, 86_400] },
  bankSeconds: { label: 'Time bank', none: 'None', usual: [60, 180, 300, 600, 1800, 86_400] },
  incrementSeconds: { label: 'Bank gains a turn', none: 'Nothing', usual: [2, 5, 10, 30] },
};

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
  rules: RulesEntry;
  hasRivals: boolean;
  onChange: (settings: Settings) => void;
}

/** What can be set under any rules. */
function GameSettings({ settings, rules, hasRivals, onChange }: GameSettingsProps): VNode {
  const field = <Name extends keyof Settings>(
    name: Name,
  ): { value: Settings[Name]; onChange: (value: Settings[Name]) => void } => ({
    value: settings[name],
    onChange: (value) => onChange({ ...settings, [name]: value }),
  });
  const time = timeOf(settings, rules);
  const { visibility = 'private', reveal = rules.defaults.reveal } = settings;
  const timeField = (name: keyof Time): VNode => {
    const { label, none, usual } = TIMES[name];
    const offered = [...new Set([0, ...usual, rules.defaults[name] ?? 0, time[name]])].sort((a, b) => a - b);
    const choices = offered.map((seconds) => [seconds, seconds ? spelledOut(seconds) : none] as const);
    return <Select label={label} choices={choices} {...field(name)} value={time[name]} />;
  };
  return (
    <>
      {timeField('turnSeconds')}
      {timeField('bankSeconds')}
      {time.bankSeconds > 0 && timeField('incrementSeconds')}
      <Select label="Who can sit or watch" choices={VISIBILITIES} {...field('visibility')} />
      {rules.bots.length > 0 && (
        <Select
          label="Hints"
          choices={HINTS.slice(rules.openTable ? 1 : 0)}
          {...field('hints')}
          value={hintsOf(settings, rules)}
        />
      )}
      <YesNo label="Reveal all at the end" {...field('reveal')} value={reveal} />
      {hasRivals && <YesNo label="Rated" {...field('rated')} value={!!settings.rated} />}
      <p role="status" class="muted small-print">
        {rules.openTable && visibility === 'private'
          ? 'Only people with your link can take a seat, or watch while one is empty.'
          : VISIBILITY_NOTES[visibility]}
        {!reveal && ' The seed is kept, so what was hidden stays hidden, and nobody can check the game.'}
        {time.bankSeconds > 0 &&
          ` Each player’s bank runs ${time.turnSeconds ? 'once the time for a turn is up' : 'whenever it is their turn'}.`}
        {hasRivals && settings.rated && ' A rated game has no hints, and a game against bots is never rated.'}
      </p>
    </>
  );
}
