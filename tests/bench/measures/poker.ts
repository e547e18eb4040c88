import { catalogueOf } from '../../../lib/engine/catalogue.ts';
import { categoryOf, handValue } from '../../../lib/rules/holdem/hands.ts';
import config from '../../../parlour.config.ts';
import { cpuTime } from '../arena/cpuTime.ts';
import { playForChips } from '../arena/holdem.ts';
import { HOLDEM_TARGETS } from '../arena/lineup.ts';
import { intervalOf, whole } from '../arena/report.ts';
import { figure, median, progress, quantile, required } from '../rounds.ts';

const HANDS_OF_SEVEN = {
  'Straight flush': 41_584,
  'Four of a kind': 224_848,
  'Full house': 3_473_184,
  Flush: 4_047_644,
  Straight: 6_180_020,
  'Three of a kind': 6_461_620,
  'Two pair': 31_433_400,
  Pair: 58_627_800,
  'High card': 23_294_460,
};

const MARGIN = 50;
const DECISION_MS = 20;

const arena = { catalogue: catalogueOf(config), seed: 'arena', clock: cpuTime };

export function* evaluator() {
  progress('Evaluating every hand of seven cards');
  const counts = Object.fromEntries(Object.keys(HANDS_OF_SEVEN).map((category) => [category, 0]));
  const cards = Array(7).fill(0);
  (function choose(place, from) {
    for (let card = from; card <= 52; card++) {
      cards[place] = card;
      if (place < 6) choose(place + 1, card + 1);
      else counts[categoryOf(handValue(cards))]++;
    }
  })(0, 1);
  const wrong = Object.keys(counts).filter((category) => counts[category] !== HANDS_OF_SEVEN[category]);
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  yield required({
    measure: `Kinds of poker hand with the right count, in all ${whole(total)} hands of seven`,
    ours: [9 - wrong.length, ...wrong.map((category) => `not ${category}, with ${whole(counts[category])}`)].join('; '),
    target: 'all 9',
    met: wrong.length === 0,
  });
}

/** A margin is met only if the whole of its interval clears the target. */
export function* margins() {
  for (const bout of HOLDEM_TARGETS) {
    const measure = `Big blinds per 100 hands that \`hard\` wins from \`${bout.levels[1]}\`, at a table of ${bout.players}`;
    progress(measure);
    const winnings = playForChips(bout, arena, () => {});
    const interval = intervalOf(winnings);
    const least = bout.levels[1] === 'medium' ? 0 : MARGIN;
    const ours = `${whole(winnings.rate)} (${interval.map(whole).join(' to ')})`;
    yield required({ measure, ours, target: `over ${least}`, met: interval[0] > least });
  }
}

/** A full table that stays to the river is the most work, and one that raises makes the most calls to weigh. */
export function* decisions() {
  progress("Timing Hold'em's decisions");
  const times = [
    ['hard', 2],
    ['easy', 9],
    ['random', 9],
  ].flatMap(([others, players]) => {
    const bout = { game: 'holdem', levels: ['hard', others], players, games: 1800 / players };
    return playForChips(bout, arena, () => {}).times;
  });
  const [nearlyAll, slowest] = [quantile(times, 0.999), quantile(times, 1)];
  const row = (measure, ms) => ({
    measure,
    ours: `${figure(ms)} ms`,
    target: `under ${DECISION_MS} ms`,
    met: ms < DECISION_MS,
  });
  yield row(`A decision of Hold'em's \`hard\`, the median of ${whole(times.length)}`, median(times));
  yield required(row('The slowest but for one in 1,000', nearlyAll));
  // One pause of the machine decides this, so it does not fail the command.
  yield row('The slowest of all', slowest);
}
