import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { capitalised } from './words.ts';

interface Props<T> {
  label: string;
  choices: readonly T[];
  value: T;
  onChange: (value: T) => void;
}

/** A few radio buttons, drawn as one switch. */
export function Choice<T>({ label, choices, value, onChange }: Props<T>): VNode {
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
