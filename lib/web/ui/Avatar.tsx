import type { VNode } from 'preact';
import { Icon } from './Icon.tsx';
import { initialOf } from './names.ts';
import './avatar.css';

/**
 * A `style` that sets `--hue` to the seat's.
 *
 * Seats go round the colour wheel by the golden angle, which keeps neighbours apart at a table of any size.
 */
export function seatColour(seat: number): Record<string, number> {
  return { '--hue': (42 + seat * 137.5) % 360 };
}

/** A counter in the seat's colour. */
export function Avatar({ seat, holder }: { seat: number; holder: { name: string; bot?: string } | null }): VNode {
  return (
    <span class={holder ? 'avatar' : 'avatar vacant'} style={seatColour(seat)} aria-hidden="true" translate={false}>
      {holder?.bot ? <Icon name="bot" /> : initialOf(holder?.name ?? '')}
    </span>
  );
}
