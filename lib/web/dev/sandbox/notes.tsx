import type { ComponentChildren, VNode } from 'preact';
import { classes } from '../../ui/classes.ts';
import { useKept } from './kept.ts';
import type { Fault } from './run.ts';

interface FaultProps {
  fault: Fault;
  /** It keeps to the foot of the window, so it is seen wherever the press was, and moves nothing. */
  floating?: boolean;
  children?: ComponentChildren;
}

export function FaultNote({ fault: { title, detail }, floating, children }: FaultProps): VNode {
  return (
    <div role="alert" class={classes('panel fault', { floating })}>
      <p>{title}.</p>
      <pre class="fault-text">{detail}</pre>
      {children}
    </div>
  );
}

interface FoldProps {
  /** Under which it is remembered whether it is open. */
  name: string;
  title: string;
  class?: string;
  open?: boolean;
  /** Called only while it is open. */
  children: () => ComponentChildren;
}

export function Fold({ name, title, open = false, children, ...rest }: FoldProps): VNode {
  const [isOpen, setOpen] = useKept(`open.${name}`, open);
  return (
    <details {...rest} open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}
