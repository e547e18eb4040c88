// Trains the networks of Gin Rummy's `hard` by play, and writes their weights. See docs/arena.md.
import { writeFileSync } from 'node:fs';
import { program } from 'commander';
import { unwrap } from '../../../../lib/engine/outcome.ts';
import { pick, seededRandom } from '../../../../lib/engine/random.ts';
import { BELIEF_SIZES, cardInputs, chanceOf } from '../../../../lib/rules/gin-rummy/belief.ts';
import { ginRummyBots } from '../../../../lib/rules/gin-rummy/bots.ts';
import { bestOf, choicesOf, type Choice } from '../../../../lib/rules/gin-rummy/hard.ts';
import { knowledgeOf, type GinRummySight } from '../../../../lib/rules/gin-rummy/knowledge.ts';
import { KNOCK, VALUE_SIZES } from '../../../../lib/rules/gin-rummy/outlook.ts';
import { ginRummy } from '../../../../lib/rules/gin-rummy/rules.ts';
import { memoryOf, opponentOf, type GinRummyState } from '../../../../lib/rules/gin-rummy/state.ts';
import { cardsOf, has, looseIn, minus, outsOf, suitsOf } from '../../../../lib/rules/gin-rummy/suits.ts';
import { learnerOf, randomNetwork, textOf } from './learner.ts';
import { stakesOf, TARGET } from './stakes.ts';

const flags = program
  .option('--games <n>', 'games to learn from', Number, 24_000)
  .option('--rate <n>', 'the first learning rate, which falls to a fiftieth of that', Number, 0.002)
  .option('--seed <text>', 'another seed plays other games', 'training')
  .option('--out <file>', 'where the weights go', 'lib/rules/gin-rummy/weights.ts')
  .parse()
  .opts();

/** One of these is drawn for each game. Against itself it meets a player who does not knock as soon as it can. */
const OPPONENTS = ['easy', 'medium', 'self'] as const;
/** How much of a move's target is what happened later, and not the value of the next move: the λ of TD(λ). */
const TRACE = 0.5;
/** One move in this many is not the best, so that the others' values are learned too. */
const EXPLORE_EVERY = 16;
const REPORT_EVERY = 2000;

const random = seededRandom(flags.seed);
const networks = { belief: randomNetwork(BELIEF_SIZES, random), value: randomNetwork(VALUE_SIZES, random) };
const learnBelief = learnerOf(networks.belief, chanceOf, 1, random);
const learnValue = learnerOf(networks.value, (value) => value, 2, random);

let rate = flags.rate;
let stakes = stakesOf([-30, -20, -10, -5, 5, 10, 20, 30, 40]);
let outcomes: number[] = [];
let wins = 0;
for (let game = 1; game <= flags.games; game++) {
  rate = flags.rate * Math.max(0.02, 1 - game / flags.games);
  const opponent = pick(OPPONENTS, random);
  // Some games are short, because a last hand is played differently and a game to 100 has only one.
  let state = ginRummy.start(2, { target: random.below(8) === 0 ? 1 + random.below(30) : TARGET }, random);
  while (!state.result) state = playHand(state, game % 2, opponent);
  if (state.result.winner === game % 2) wins++;
  if (game % REPORT_EVERY === 0 || game === flags.games) {
    console.log(`${game} games, and ${wins} won since the last line`);
    stakes = stakesOf(outcomes);
    [outcomes, wins] = [[], 0];
    writeWeights();
  }
}

function playHand(from: GinRummyState, seat: number, opponent: (typeof OPPONENTS)[number]): GinRummyState {
  const toGo = from.scores.map((score) => from.target - score);
  const pointsOf = ({ winner, points }) => (winner === seat ? points : -points);
  const worthOf = (ended) => stakes(toGo[seat], toGo[opponentOf(seat)], pointsOf(ended));
  const steps: { made: Choice; best: Choice }[] = [];

  for (let state = from; ;) {
    const sight = sightOf(state);
    let move;
    if (state.turn !== seat) {
      move = opponent === 'self' ? bestOf(choicesOf(networks, sight)).move : ginRummyBots[opponent](sight, random);
    } else {
      const choices = choicesOf(networks, sight);
      const best = bestOf(choices);
      const others = choices.filter((choice) => choice !== best && choice.move.move !== 'knock');
      const explores = others.length > 0 && random.below(EXPLORE_EVERY) === 0;
      const made = explores ? bestOf([pick(others, random), pick(others, random)]) : best;
      steps.push({ made, best });
      move = made.move;
      studyOpponent(state, sight);
      // What a knock would have scored is known without making it.
      const knocks = choices.filter((choice) => choice.move.move === 'knock');
      if (knocks.length > 0) {
        const knock = bestOf([pick(knocks, random), pick(knocks, random)]);
        teach(knock, worthOf(unwrap(ginRummy.play(state, knock.move, random)).facts.dealEnded));
      }
    }
    const played = unwrap(ginRummy.play(state, move, random));
    state = played.state;
    const { dealEnded } = played.facts;
    if (!dealEnded) continue;

    outcomes.push(pointsOf(dealEnded));
    let target = worthOf(dealEnded);
    for (const { made, best } of steps.toReversed()) {
      // A card from the pile is valued by the discard that follows, which is the next step and has been taught.
      if (made.output !== KNOCK && made.move.move !== 'drawCardFromDiscard') teach(made, target);
      if (made !== best) target = best.value;
      else if (made.move.move !== 'drawCardFromDiscard') target = TRACE * target + (1 - TRACE) * best.value;
    }
    return state;
  }
}

function teach({ inputs, output }: Choice, target: number): void {
  learnValue({ inputs, targets: Object.assign([], { [output]: target }) }, rate);
}

/** Shows the belief network the truth about a few cards. */
function studyOpponent({ hands }: GinRummyState, sight: GinRummySight): void {
  if (random.below(3) > 0) return;
  const knowledge = knowledgeOf(sight);
  const inputsOf = cardInputs(knowledge);
  const theirs = suitsOf(hands[opponentOf(sight.seat)]);
  const loose = looseIn(theirs);
  const [wanted, fits] = [outsOf(theirs), outsOf(minus(theirs, loose))];
  const cards = [knowledge.hand, knowledge.taken, knowledge.unseen].flatMap(cardsOf);
  for (let count = 0; count < 10; count++) {
    const card = pick(cards, random);
    const [held, isOwn] = [has(theirs, card), has(knowledge.hand, card)];
    const targets = [
      has(knowledge.unseen, card) ? Number(held) : undefined,
      isOwn ? undefined : Number(has(loose, card)),
      held ? undefined : Number(has(wanted, card)),
      held ? undefined : Number(has(fits, card)),
    ];
    learnBelief({ inputs: inputsOf(card), targets }, 2 * rate);
  }
}

function sightOf(state: GinRummyState): GinRummySight {
  const { turn: seat, target } = state;
  const legalMoves = ginRummy.legalMoves(state);
  const view = ginRummy.view(state, seat, legalMoves);
  return { seat, options: { target }, out: [], view, memory: memoryOf(state, seat), legalMoves };
}

function writeWeights(): void {
  const list = (name: string, layers: string[]) =>
    `export const ${name}: readonly string[] = [\n${layers.map((text) => `  '${text}',\n`).join('')}];\n`;
  const parts = [
    '// Written by tests/bench/arena/gin/train.ts. Each text is one layer, as network.ts reads it.\n',
    list('BELIEF_WEIGHTS', textOf(networks.belief)),
    list('VALUE_WEIGHTS', textOf(networks.value)),
  ];
  writeFileSync(flags.out, parts.join('\n'));
}
