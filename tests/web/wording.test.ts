import { headlineOf, logLineFor, nameAt, nameOf, optionsInWords, placeName } from '../../lib/web/game/wording.ts';
import { initialOf } from '../../lib/web/ui/names.ts';
import { duration } from '../../lib/web/ui/words.ts';

const bot = (level) => ({ bot: level.toLowerCase(), name: `${level} bot` });

function namesOf(holders, you = null) {
  const seats = holders.map((holder) => (typeof holder === 'string' ? { name: holder } : holder));
  return seats.map((_, seat) => nameAt({ seats, you }, seat));
}

describe('the name of a seat', () => {
  test('is left alone where nothing could be taken for it', () => {
    const names = namesOf(['Ada', 'Grace', 'Adam', 'Youssef', bot('Hard'), null, null], 0);
    expect(names).toEqual(['You', 'Grace', 'Adam', 'Youssef', 'Hard bot', 'Open seat', 'Open seat']);
  });

  test.each([
    ['a zero-width space', 'Ada\u200b'],
    ['a joiner', 'A\u200dda'],
    ['a Hangul filler', 'Ada\u3164'],
    ['case', 'ADA'],
    ['width', 'Ａｄａ'],
    ['a Cyrillic letter', '\u0410da'],
  ])("gets a number beside one that differs by %s, even the viewer's own", (_, twin) => {
    expect(namesOf(['Ada', twin])).toEqual(['Ada 1', `${twin} 2`]);
    expect(namesOf(['Ada', twin], 0)).toEqual(['You', `${twin} 2`]);
  });

  test('cannot be had by copying the number of another', () => {
    expect(namesOf(['Ada', 'Ada', 'Ada 2'])).toEqual(['Ada 1', 'Ada 2', 'Ada 2 3']);
    expect(namesOf(['\u2800', 'Player 1'])).toEqual(['Player 1 1', 'Player 1 2']);
  });

  test.each(['You', 'you\u200b', 'Hard bot', 'HARD  BOT 3', 'Nobody', 'Open seat'])(
    'says that "%s" is a player',
    (name) => {
      expect(namesOf(['Ada', name, bot('Hard')], 0)).toEqual(['You', `Player 2 “${name}”`, 'Hard bot']);
    },
  );

  test.each(['', '\u2800', '\u{1d159}', '\u0301', '\u200b \u3164'])('stands in for the blank name %j', (name) => {
    expect(namesOf(['Ada', name])).toEqual(['Ada', 'Player 2']);
  });

  test('keeps joined emoji and half-spaces, and isolates what runs from right to left', () => {
    const persian = 'علی\u200cرضا';
    expect(namesOf(['👩🏽‍🚀', persian, 'דנה', 'דנה'])).toEqual([
      '👩🏽‍🚀',
      `\u2068${persian}\u2069`,
      '\u2068דנה\u2069 3',
      '\u2068דנה\u2069 4',
    ]);
  });
});

test('away from a table, a deleted player is not taken for one who imitates that name', () => {
  expect(nameOf({ name: 'Deleted player' })).toBe('Deleted player');
  expect(nameOf({ name: 'Deleted player 2' })).toBe('Player “Deleted player 2”');
});

test("a game's settings leave out an option that has no value, or none that reads as text", () => {
  const values = { target: 0, jokers: false, wilds: [2, 3], scoring: { ace: 1 }, blinds: [{ big: 2 }] };
  const options = [...Object.keys(values), 'addedLater'].map((name) => [name, { description: name }]);
  expect(optionsInWords(options, values)).toEqual([
    ['target', '0'],
    ['jokers', 'false'],
    ['wilds', '2,3'],
  ]);
});

test('an initial is the first thing that shows, whole', () => {
  const names = ['ada', '"Bo"', '👩🏽‍🚀 Mae', '🇳🇿 Kiri', '\u2800\u3164Cy', '\u2800'];
  expect(names.map(initialOf)).toEqual(['a', 'B', '👩🏽‍🚀', '🇳🇿', 'C', '']);
});

test.each([
  ['abandon', 1, 'Grace called the game off.'],
  ['abandon', 0, 'You called the game off.'],
  ['abandon', null, 'The game was abandoned.'],
  ['rematch', 1, 'Grace asked for a rematch.'],
  ['rematch', 0, 'You asked for a rematch.'],
])('the log says who is behind the event %s of seat %s', (type, seat, line) => {
  expect(logLineFor({ type, seat }, { seats: [{ name: 'Ada' }, { name: 'Grace' }], you: 0 }, {})).toBe(line);
});

test.each([
  [42, '0:42'],
  [3599, '59:59'],
  [3600, '1 hour'],
  [7000, '1 h 57 min'],
  [86_400 - 120, '23 h 58 min'],
  [86_400 - 2, '1 day'],
  [3 * 86_400 - 2, '3 days'],
  [3 * 86_400 - 120, '2 days 23 h'],
])('a clock with %i seconds left says %s', (seconds, text) => {
  expect(duration(seconds)).toBe(text);
});

test.each([
  ['Grace won', { winners: [1] }],
  ['You and Ada won', { winners: [0, 2] }],
  ['Your team won', { winners: [0, 2], teams: [1, 2, 1] }],
  ['Team B won', { winners: [1], teams: [1, 2, 1] }],
  ['Everybody won', { winners: [0, 1, 2], teams: [0, 0, 0] }],
  ['Everybody lost', { winners: [], result: { reason: 'lost' } }],
  ['A draw', { winners: [], result: { reason: 'stalemate' } }],
])('an ending is headed "%s"', (headline, ending) => {
  const seats = ['Ada', 'Grace', 'Edsger'].map((name) => ({ name }));
  expect(headlineOf({ seats, you: 2, ...ending })).toBe(headline);
});

test('a place is an ordinal', () => {
  expect([1, 2, 3, 4, 11, 22].map(placeName)).toEqual(['1st', '2nd', '3rd', '4th', '11th', '22nd']);
});
