// The config under which the fixtures of format 3 were written. What its games do must never change.
import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { defineConfig } from '../../../lib/index.ts';
import { pigBots } from '../../../lib/rules/pig/bots.ts';
import { pig } from '../../../lib/rules/pig/rules.ts';
import { inPairs, sealedAs } from '../../support/sealed.ts';
import { stakesAs } from '../../support/stakes.ts';
import { timed, timedAs } from '../../support/timed.ts';

/** A timer with a key runs through each turn, so an undo has timers to put back. */
const hurried = {
  timers: (state) =>
    state.phase === 'play' ? { closeWindow: { seconds: 600, key: state.turn } } : timed.timers(state),
};

export const gamesOfFormat3 = (code = {}) =>
  catalogueOf(
    defineConfig({
      games: [
        { rules: pig, bots: pigBots, queues: { trio: { players: 3, rated: true } } },
        'rummy',
        'basic-rummy',
        'gin-rummy',
        'holdem',
        'holdem-tournament',
        timedAs('timed'),
        timedAs('hurried', hurried),
        stakesAs('stakes'),
        sealedAs('pairs', inPairs),
        sealedAs('sealed'),
      ],
      ...code,
    }),
  );
