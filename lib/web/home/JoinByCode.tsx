import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { takeSeat } from '../game/takeSeat.ts';
import { openGame } from '../state/route.ts';
import { useAction } from '../state/useAction.ts';

export function JoinByCode(): VNode {
  const [typed, setTyped] = useState('');
  const [run] = useAction();
  const join = (event: Event): void => {
    event.preventDefault();
    // People paste the whole link, too.
    const code = typed.replace(/.*\/game\//, '').trim();
    run(() => takeSeat(code).then(openGame));
  };
  return (
    <form class="panel" onSubmit={join}>
      <h2>Been invited?</h2>
      <div class="inline-field">
        <input
          aria-label="Game code"
          placeholder="Game code or link"
          required
          pattern=".*\w.*"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button class="button">Join</button>
      </div>
    </form>
  );
}
