import { undoableMoves, type Contract } from '../engine/contract.ts';
import type { Rules } from '../engine/rules.ts';
import { isOpenTable } from '../engine/setup.ts';
import { openDecisionsHold, pausesStopPlay, seatsHaveTheirOwnMoves } from './checks/atOnce.ts';
import { botsPlayLegally, imaginedStatesFit } from './checks/bots.ts';
import { choicesStayHidden } from './checks/choices.ts';
import { answersFitTheContract, stateSurvivesStorage } from './checks/data.ts';
import { eliminationsLast, gamesEnd, leaversAreSkipped, missedTurnsEnd } from './checks/endings.ts';
import { secretsLeaveWithTheirHolder } from './checks/holders.ts';
import { eventsTellMovesApart, legalMovesAreExact } from './checks/moves.ts';
import { openMovesAreJudged } from './checks/openMoves.ts';
import { newcomersAreJudged, tablesDoNotStall, vacanciesAreRight } from './checks/openTable.ts';
import { piecesAreConserved, replaysAgree } from './checks/play.ts';
import { argumentsStayUnchanged } from './checks/purity.ts';
import { botsIgnoreWhatIsHidden, nothingHiddenShows } from './checks/secrecy.ts';
import { someMoveCanBeUndone, undoShowsNothingNew } from './checks/undo.ts';
import { playersOf, suiteOf, type ConformanceOptions } from './options.ts';
import { playAll } from './playthrough.ts';
import type { TestRun } from './testRun.ts';

export interface Check {
  readonly name: string;
  /** Throws an error that names the seed and the move at which the rules went wrong. */
  readonly run: () => void;
}

/**
 * The checks that every game must pass, by seeded random play, for any test runner:
 * `test.each(conformance(myGame))('$name', ({ run }) => run())`.
 * Those that need an option, or a part that the rules do not have, are left out without it.
 */
export function conformance<C extends Contract, State, Memory>(
  rules: Rules<C, State, Memory>,
  options: ConformanceOptions<C, State, Memory> = {},
): Check[] {
  const suite = suiteOf(rules, options);
  const { pieces, disguise, bots } = suite;
  const mostSeats = Math.max(...suite.settings.map((setting) => playersOf(suite, setting)));
  const movesAtOnce = rules.awaiting !== undefined && mostSeats > 1;
  const isOpen = isOpenTable(rules);
  const mayPause = (rules.timers !== undefined || isOpen) && !rules.awaiting && mostSeats > 1;
  const hasUndo = undoableMoves(rules.contract).length > 0;
  const hasOpenMoves = Object.values(rules.contract.moves).some((move) => move.open);

  // The games are played when the first check runs, and the others share them.
  let shared: TestRun | undefined;
  const check = (name: string, test: (run: TestRun) => void): Check => ({
    name,
    run: () => test((shared ??= { ...suite, played: playAll(suite) })),
  });

  return [
    { name: 'the rules leave their arguments unchanged', run: () => argumentsStayUnchanged(suite) },
    check('every game ends', gamesEnd),
    check('the legal moves are exactly those that are accepted', legalMovesAreExact),
    check('each legal move has an event of its own', eventsTellMovesApart),
    check('a replay gives the same game', replaysAgree),
    check('the state survives storage', stateSurvivesStorage),
    check('views and events fit the contract', answersFitTheContract),
    pieces && check('no piece appears or goes missing', piecesAreConserved),
    check('seats that are out are skipped and the rest play on', leaversAreSkipped),
    isOpen && check('the vacant seats are those that nobody holds', vacanciesAreRight),
    isOpen && check('any newcomer is admitted or told why not', newcomersAreJudged),
    isOpen && check('a table with enough people does not stall', tablesDoNotStall),
    isOpen && check("a newcomer sees none of the last holder's secrets", secretsLeaveWithTheirHolder),
    rules.eliminated && check('seats that are knocked out stay out', eliminationsLast),
    rules.defaultMove && check('default moves are legal, and end the turn', missedTurnsEnd),
    hasUndo && check('some move can be undone', someMoveCanBeUndone),
    hasUndo && check('an undoable move shows nothing new', undoShowsNothingNew),
    hasOpenMoves && check('any form of an open move is judged, and replays', openMovesAreJudged),
    mayPause && check("no seat can play another's turn in a pause", pausesStopPlay),
    movesAtOnce && check("no seat can make another's moves", seatsHaveTheirOwnMoves),
    movesAtOnce && check("one seat's move leaves the others' decisions standing", openDecisionsHold),
    movesAtOnce && check('a choice made at once stays hidden until it is shown', choicesStayHidden),
    disguise && check('nothing hidden reaches a viewer', nothingHiddenShows),
    bots && check('bots play legal moves', botsPlayLegally),
    bots && disguise && check('nothing hidden sways a bot', botsIgnoreWhatIsHidden),
    bots?.imagine && check('an imagined state fits what the seat has seen', imaginedStatesFit),
  ].filter((included) => typeof included === 'object');
}
