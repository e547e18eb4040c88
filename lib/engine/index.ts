export { advance, MAX_EVENTS, replay } from './advance.ts';
export { botRandomOf, chooseMove, randomBots, sightOf, type Bots, type Odds, type Sight } from './bots.ts';
export {
  described,
  wholeNumber,
  type Contract,
  type FactsOf,
  type Move,
  type MoveOf,
  type OptionsOf,
  type SeatOptionsOf,
  type ViewOf,
} from './contract.ts';
export { awaitingOf, legalMovesOf, outOf } from './decisions.ts';
export { defineRules } from './defaults.ts';
export { standingsOf, type Standings } from './endings.ts';
export { eventOf, type GameEvent } from './event.ts';
export { dieSchema, perSeat, seatSchema, teamSchema } from './fieldSchemas.ts';
export {
  fireTimer,
  playDefaultMove,
  playEntry,
  playMove,
  playMoveAs,
  settle,
  sitDown,
  standUp,
  startMatch,
  undoMove,
  viewOf,
  type Match,
  type MatchSettings,
} from './match.ts';
export { instantEntry, matchAfter, seatHeldBy } from './openTable.ts';
export { accept, refuse, unwrap, type Outcome } from './outcome.ts';
export type { Entry, Position, Step } from './position.ts';
export { pick, seededRandom, shuffle, type Random } from './random.ts';
export type { GameRecord } from './record.ts';
export {
  type Ending,
  type FindRules,
  type Fired,
  type Played,
  type Reason,
  type Result,
  type Rules,
  type Seat,
  type Why,
} from './rules.ts';
export { searchBots, type Search } from './search.ts';
export { isOpenTable, LEVELS, teamsOf, type Level, type Setup } from './setup.ts';
export { commitmentOf, openStream, readStream } from './stream.ts';
export { timersOf } from './timers.ts';
export { canUndo } from './undo.ts';
export { verifyRecord, type Verdict } from './verify.ts';
