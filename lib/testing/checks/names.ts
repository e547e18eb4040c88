import { ok } from 'node:assert';
import type { Contract } from '../../engine/contract.ts';
import { LIFE_EVENTS } from '../../engine/position.ts';

/** A request's body has these beside the move's arguments. */
const TAKEN_ARGUMENTS = ['move', 'version'];

export function namesAreFree({ moves }: Contract): void {
  for (const [name, { takes }] of Object.entries(moves)) {
    ok(
      !LIFE_EVENTS.some((event) => event === name),
      `"${name}" is an event of every game, so no move may have that name.`,
    );
    for (const taken of TAKEN_ARGUMENTS) ok(!(taken in takes), `${name} may not take an argument called "${taken}".`);
  }
}
