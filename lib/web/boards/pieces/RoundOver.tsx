import type { ComponentChildren, VNode } from 'preact';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { capitalised } from '../../ui/words.ts';
import type { SceneProps } from '../board.ts';
import './roundOver.css';

interface Props extends Pick<SceneProps, 'round' | 'reopened' | 'onDone'> {
  game?: { openTable?: boolean };
  events: readonly { result?: unknown }[];
  /** What the game's players call a round, such as "hand". */
  unit?: string;
  children: ComponentChildren;
}

/** The dialog of a `Scene`. Pass it the Scene's props, and your word for a round as `unit`. */
export function RoundOver({ game, events, round, reopened, onDone, unit = 'round', children }: Props): VNode {
  const next = events.at(-1)?.result ? 'See the result' : `Next ${unit}`;
  return (
    <Dialog title={`${game?.openTable ? `The ${unit}` : `${capitalised(unit)} ${round}`} is over`} onClose={onDone}>
      {children}
      <div class="round-over">
        <Button primary onPress={onDone}>
          {reopened ? 'Close' : next}
        </Button>
      </div>
    </Dialog>
  );
}
