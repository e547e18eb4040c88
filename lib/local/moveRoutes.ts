// A move's function is known by its route, since serverless.yml may give it any name.
import type { Trigger } from './lambda.ts';

const MOVES = 'POST /v1/games/{id}/moves/';

export function routeOfMove(name: string): string {
  return MOVES + name;
}

/** The name of the move whose route is among these, if there is one. A route with a parameter there is no move's. */
export function moveRoutedBy(triggers: readonly Trigger[]): string | undefined {
  return triggers
    .flatMap((trigger) =>
      trigger.type === 'http' && trigger.key.startsWith(MOVES) ? trigger.key.slice(MOVES.length) : [],
    )
    .find((name) => /^[^/{]+$/.test(name));
}
