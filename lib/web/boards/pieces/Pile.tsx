import type { VNode } from 'preact';
import { classes } from '../../ui/classes.ts';
import type { CardLike } from '../cards/card.ts';
import { CardBack, CardFace } from '../cards/CardFace.tsx';
import './pile.css';

interface Props {
  label: string;
  count: number;
  /** Without it the pile lies face down. */
  top?: CardLike | readonly [] | null;
  /** Without it the pile cannot be pressed. */
  onPress?: (() => void) | false;
  hinted?: boolean;
}

/** A deck, or with `top` a discard pile. */
export function Pile({ label, count, top, onPress, hinted }: Props): VNode {
  const face = isCard(top) ? <CardFace key={String(top)} card={top} /> : <CardBack />;
  return (
    <button
      class={classes('pile', { deep: count > 1, hinted })}
      aria-disabled={!onPress}
      onClick={onPress || undefined}
    >
      {count > 0 ? face : <span class="card gap" />}
      <small>
        {label} · {count}
      </small>
    </button>
  );
}

function isCard(top: Props['top']): top is CardLike {
  return typeof top === 'number' || !!top?.length;
}
