import type { ComponentChildren, VNode } from 'preact';
import { HOME } from '../state/route.ts';
import { PageTitle } from './PageTitle.tsx';

export function DeadEnd({ title, children }: { title: string; children: ComponentChildren }): VNode {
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
