import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useFocusOnArrival } from '../ui/useFocusOnArrival.ts';

/** A page's heading, which also names its tab. It takes the focus, as a new page would. */
export function PageTitle({ children, tab = children }: { children: string; tab?: string }): VNode {
  const heading = useFocusOnArrival<HTMLHeadingElement>();
  useEffect(() => {
    document.title = `${tab} · Parlour`;
  }, [tab]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}
