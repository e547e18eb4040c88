import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { classes } from '../ui/classes.ts';
import { Icon } from '../ui/Icon.tsx';
import { duration } from '../ui/words.ts';
import { serverTime } from './serverTime.ts';

const URGENT_SECONDS = 10;

export function Clock({ deadline }: { deadline: string }): VNode {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((ticks) => ticks + 1), 250);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - serverTime()) / 1000));
  return (
    <span role="timer" aria-label="Time left" class={classes('clock', { urgent: seconds <= URGENT_SECONDS })}>
      <Icon name="clock" />
      {duration(seconds)}
    </span>
  );
}
