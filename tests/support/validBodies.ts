import { makeExamples } from '../../lib/api/openapi/examples.ts';

/** A body that passes validation, by the name of each route that takes one, whichever games there are. */
export const VALID_BODIES = Object.fromEntries(
  Object.entries(makeExamples().bodies).map(([name, samples]) => [
    name,
    { ...Object.values(samples)[0], version: undefined },
  ]),
);
