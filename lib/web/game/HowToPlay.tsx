import type { Game } from 'parlour/client';
import type { VNode } from 'preact';
import { optionsOf } from '../home/OptionField.tsx';
import type { RulesEntry } from '../state/catalogue.ts';
import { duration } from '../ui/words.ts';

export function HowToPlay({ game, rules, open }: { game: Game; rules: RulesEntry; open?: boolean }): VNode {
  const chosen: Record<string, unknown> = game.options;
  const facts = [
    ...optionsOf(rules).map(([name, { description }]) => [description, String(chosen[name])]),
    ['Time for a turn', game.turnSeconds ? duration(game.turnSeconds) : 'No limit'],
  ];
  return (
    <details class="panel how-to-play" open={open}>
      <summary>How to play</summary>
      <p>{rules.summary}</p>
      <dl>
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
