import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props<T> {
  label: string;
  choices: readonly (readonly [value: T, name: string])[];
  value: T;
  onChange: (value: T) => void;
}

export function Select<T>({ label, choices, value, onChange }: Props<T>): VNode {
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
