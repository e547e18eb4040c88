import { commitmentOf, openStream, readStream, shuffle } from '../../lib/engine/index.ts';
import { belowFromBytes } from '../../lib/engine/random.ts';

const SEED = Buffer.from([...Array(32).keys()]).toString('hex');
const vector = () => readStream(openStream(SEED, '7G2K9QXM4TRB', ['north', '']));
const dice = (random, count) => Array.from({ length: count }, () => random.below(6) + 1).join(' ');

describe('the test vector', () => {
  test('has this commitment', () => {
    expect(commitmentOf(SEED)).toBe('630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd');
  });

  test('gives these forty dice from 41 bytes', () => {
    const random = vector();
    expect(dice(random, 40)).toBe('2 6 4 2 2 4 4 1 6 5 4 3 1 3 6 2 2 2 2 6 2 1 2 3 3 3 5 1 4 1 1 5 5 5 6 6 4 1 4 3');
    expect(random.offset).toBe(41);
  });

  test('gives this deck from 53 bytes', () => {
    const random = vector();
    const ids = Array.from({ length: 52 }, (_, index) => index + 1);
    const deck = shuffle(ids, random);
    expect([deck.slice(0, 11), deck.slice(-5), random.offset]).toEqual([
      [26, 48, 6, 46, 1, 7, 52, 4, 44, 21, 45],
      [38, 23, 50, 12, 2],
      53,
    ]);
  });
});

test('reading can go on from any offset', () => {
  const whole = vector();
  dice(whole, 30);
  const resumed = readStream(openStream(SEED, '7G2K9QXM4TRB', ['north', '']), whole.offset);
  expect(dice(resumed, 50)).toBe(dice(whole, 50));
});

test.each([1, 6, 52, 129, 256])('below(%d) gives each result for the same number of bytes', (n) => {
  const counts = Array(n).fill(0);
  for (let byte = 0; byte < 256; byte++) {
    const bytes = [0, byte];
    const result = belowFromBytes(n, () => bytes.pop());
    if (bytes.length === 1) counts[result]++;
  }
  expect(counts).toEqual(Array(n).fill(Math.floor(256 / n)));
});

test.each([
  [257, [0xff, 0xff, 0x01, 0x02], 258 % 257],
  [65_536, [0xab, 0xcd], 0xabcd],
  [65_537, [0x01, 0x00, 0x02], 1],
  [3 * 2 ** 30, [0xc0, 0, 0, 0, 0xbf, 0xff, 0xff, 0xff], 3 * 2 ** 30 - 1],
  [2 ** 32, [0xff, 0xff, 0xff, 0xfe], 2 ** 32 - 2],
])('below(%d) reads as few bytes as hold it, high byte first, and skips what would bias it', (n, bytes, result) => {
  expect(belowFromBytes(n, () => bytes.shift())).toBe(result);
  expect(bytes).toEqual([]);
});

test('below(1000) gives each result for the same number of pairs of bytes', () => {
  const counts = Array(1000).fill(0);
  for (let pair = 0; pair < 65_536; pair++) {
    const bytes = [pair >> 8, pair & 255, 0, 0];
    const result = belowFromBytes(1000, () => bytes.shift());
    if (bytes.length === 2) counts[result]++;
  }
  expect(counts).toEqual(Array(1000).fill(65));
});

test.each([0, 2 ** 32 + 1, 1.5])('below(%d) throws and does not hang', (n) => {
  expect(() => vector().below(n)).toThrow(RangeError);
});
