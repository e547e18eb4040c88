export { advance, MAX_EVENTS, replay } from './advance.ts';
export { chooseMove, sightOf, type Bots, type Odds, type Sight } from './bots.ts';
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
export { eventOf, type GameEvent } from './event.ts';
export { legalMovesOf, playMove, startMatch, viewOf, type Match, type MatchSettings } from './match.ts';
export { accept, refuse, unwrap, type Outcome } from './outcome.ts';
export type { Entry, Position, Step } from './position.ts';
export { pick, seededRandom, shuffle, type Random } from './random.ts';
export type { GameRecord } from './record.ts';
export type { FindRules, Played, Result, Rules, Seat } from './rules.ts';
export { LEVELS, type Level, type Setup } from './setup.ts';
export { commitmentOf, openStream, readStream } from './stream.ts';
export { verifyRecord, type Verdict } from './verify.ts';
