import type { VNode } from 'preact';
import { timeTerms } from '../game/wording.ts';
import type { RulesEntry } from '../state/catalogue.ts';
import { Button } from '../ui/Button.tsx';
import { labelOf } from '../ui/words.ts';

interface Props {
  rules: RulesEntry;
  onChoose: ((queue: string) => void) | false;
}

/** A button for each of a game's named queues. */
export function Queues({ rules, onChoose }: Props): VNode {
  return (
    <>
      {Object.entries(rules.queues).map(([name, terms]) => (
        <Button key={name} onPress={onChoose && (() => onChoose(name))}>
          {labelOf(name)} queue <small class="muted">{timeTerms(terms) || 'no clock'}</small>
        </Button>
      ))}
    </>
  );
}
