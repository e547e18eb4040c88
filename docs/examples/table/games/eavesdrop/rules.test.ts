import { expect, test } from '@jest/globals';
import { pick, shuffle } from 'parlour/engine';
import { conformance } from 'parlour/testing';
import { eavesdrop, teamOf } from './rules.ts';
import { WORDS } from './words.ts';

const checks = conformance(eavesdrop, {
  games: 2,
  samples: 10,
  pieces: ({ rounds }) => rounds.flatMap(({ shortlist }) => shortlist),
  disguise: (state, viewer, random) => ({
    ...state,
    rounds: state.rounds.map((round, index) => {
      if (index < state.done) return round;
      const isOwn = index === state.done && viewer !== null && teamOf(viewer) === teamOf(round.speaker);
      const shortlist = isOwn ? round.shortlist : shuffle(WORDS, random).slice(0, 4);
      return isOwn && viewer === round.speaker ? round : { ...round, shortlist, secret: pick(shortlist, random) };
    }),
    guesses: state.guesses.map((guess) => (guess.seat === viewer ? guess : { ...guess, word: pick(WORDS, random) })),
  }),
  forms: ({ rounds, done, clue }) =>
    [rounds[done].secret, ' Étoile ', 'two words'].map((word) => ({ move: clue ? 'guess' : 'clue', word })),
  // The last guess of a round shows these on purpose.
  reveals: ['secret', 'guesses'],
});

test.each(checks)('$name', ({ run }) => run());

test('every word is listed once, and can be typed', () => {
  expect([...new Set(WORDS)].filter((word) => /^[a-z]{1,24}$/.test(word))).toEqual(WORDS);
});
