import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useAttention } from '../state/attention.ts';
import { HOME } from '../state/route.ts';
import { useFocusOnMount } from '../ui/focus.ts';

/** A page's heading, which also names its tab, after whatever needs the player. It takes the focus, as a new page would. */
export function PageTitle({ children, tab = children }: { children: string; tab?: string }): VNode {
  const heading = useFocusOnMount<HTMLHeadingElement>();
  const title = [useAttention().words.join(', '), tab, 'Parlour'].filter(Boolean).join(' · ');
  useEffect(() => void (document.title = title), [title]);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

export function ErrorPage({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="panel dead-end">
      <PageTitle>{title}</PageTitle>
      <p>{children}</p>
      <a class="button primary" href={HOME}>
        Back to the parlour
      </a>
    </section>
  );
}
