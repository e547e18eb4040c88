import type { VNode } from 'preact';
import { preferredName } from '../state/preferences.ts';
import { useStore } from '../state/store.ts';

export function NameField(): VNode {
  const name = useStore(preferredName);
  return (
    <label class="field wide">
      <span>Your name</span>
      <input
        value={name}
        placeholder="Guest"
        autocomplete="nickname"
        dir="auto"
        onInput={({ currentTarget }) => preferredName.set(currentTarget.value)}
      />
    </label>
  );
}
