export { MAX_EVENTS } from './advance.ts';
export { botRandomOf, chooseMove, randomBots, sightOf, type Bots, type Odds, type Sight } from './bots.ts';
export {
  described,
  wholeNumber,
  type Contract,
  type FactsOf,
  type Move,
  type MoveOf,
  type OptionsOf,
  type ViewOf,
} from './contract.ts';
export { awaitingOf, legalMovesOf, outOf } from './decisions.ts';
export { standingsOf, type Standings } from './endings.ts';
export { dieSchema, perSeat, seatSchema, teamSchema } from './marks.ts';
export { playMoveAs, viewOf, type MatchSettings } from './match.ts';
export { accept, refuse, unwrap, type Outcome } from './outcome.ts';
export type { Entry } from './position.ts';
export { pick, seededRandom, shuffle, type Random } from './random.ts';
export * from './released.ts';
export {
  defineRules,
  type Ending,
  type Played,
  type Reason,
  type Result,
  type Rules,
  type Seat,
  type WidePlayed,
  type WideResult,
  type WideRules,
} from './rules.ts';
export { searchBots, type Search } from './search.ts';
export { LEVELS, teamsOf, type Level } from './setup.ts';
export { commitmentOf, openStream, readStream } from './stream.ts';
