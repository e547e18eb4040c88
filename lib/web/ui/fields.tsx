import type { Level } from 'parlour/client';
import type { ComponentProps, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useAction } from '../state/actions.ts';
import { clipName, loadMe, MAX_NAME_LENGTH, mayChooseName, me, saveName, token, typedName } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { preferredLevel } from '../state/stored.ts';
import { REFRESH_MS, usePolled } from '../state/usePolled.ts';
import { capitalised } from './words.ts';

interface ChoiceProps<T> {
  label: string;
  choices: readonly T[];
  value: T;
  onChange: (value: T) => void;
}

/** A few radio buttons, drawn as one switch. */
export function Choice<T>({ label, choices, value, onChange }: ChoiceProps<T>): VNode {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="choices">
        {choices.map((choice) => (
          <label key={choice}>
            <input type="radio" name={group} checked={choice === value} onChange={() => onChange(choice)} />
            <span>{capitalised(String(choice))}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function YesNo({ label, value, onChange }: Omit<ChoiceProps<boolean>, 'choices'>): VNode {
  const said = value ? 'yes' : 'no';
  return <Choice label={label} choices={['no', 'yes']} value={said} onChange={(word) => onChange(word === 'yes')} />;
}

interface SelectProps<T> {
  label: string;
  choices: readonly (readonly [value: T, name: string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Select<T>({ label, choices, value, onChange }: SelectProps<T>): VNode {
  const id = useId();
  const choose = (index: number): void => {
    const choice = choices[index];
    if (choice) onChange(choice[0]);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} onChange={({ currentTarget }) => choose(currentTarget.selectedIndex)}>
        {choices.map(([choice, name]) => (
          <option key={name} selected={choice === value}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

type CodeInputProps = Pick<ComponentProps<'input'>, 'id' | 'aria-label' | 'placeholder'> & {
  value: string;
  onType: (text: string) => void;
};

/** For the code of a game or of a device, which a keyboard must not correct. */
export function CodeInput({ onType, ...input }: CodeInputProps): VNode {
  return (
    <input
      {...input}
      required
      autocomplete="off"
      autocapitalize="characters"
      spellcheck={false}
      onInput={({ currentTarget }) => onType(currentTarget.value)}
    />
  );
}

/** Shows the server's name for the player. A new one is sent when it is finished, or by a visitor as they sit down. */
export function NameField(): VNode | null {
  const id = useId();
  const [typed, saved, isPlayer] = [useStore(typedName), useStore(me)?.name, !!useStore(token)];
  const [note, setNote] = useState('');
  const [run] = useAction('name');
  usePolled(loadMe, 'your name', REFRESH_MS);
  if (!useStore(mayChooseName)) return null;

  const type = (field: HTMLInputElement): void => {
    const kept = clipName(field.value);
    setNote(kept === field.value ? '' : `${MAX_NAME_LENGTH} characters at most`);
    if (kept !== field.value) field.value = kept;
    typedName.set(kept);
  };
  const finish = (): void => {
    const name = typedName.get()?.trim();
    if (!isPlayer) return;
    if (!name || name === saved) return typedName.set(null);
    run({
      what: 'your name',
      // A name that is typed meanwhile is sent next.
      async send() {
        do await saveName();
        while (typedName.get()?.trim() && document.activeElement?.id !== id);
      },
      done: () => setNote('Saved'),
    });
  };
  return (
    <div class="field wide">
      <span class="noted">
        <label for={id}>Your name</label> <span role="status">{note}</span>
      </span>
      <input
        id={id}
        value={typed ?? saved ?? ''}
        // The name would otherwise arrive under the cursor, and what is typed next would be joined to it.
        readOnly={isPlayer && (typed ?? saved) === undefined}
        placeholder={isPlayer ? undefined : 'Guest'}
        autocomplete="nickname"
        enterkeyhint="done"
        dir="auto"
        onInput={({ currentTarget }) => type(currentTarget)}
        onBlur={finish}
        onKeyDown={({ key }) => key === 'Enter' && finish()}
      />
    </div>
  );
}

/** The level that the player last chose, or the first if this game lacks it. Undefined for a game with no bots. */
export function useBotLevel(levels: readonly Level[]): Level | undefined {
  const preferred = useStore(preferredLevel);
  return levels.find((level) => level === preferred) ?? levels[0];
}
