// The checks of what happens beside the games. Each takes what was seen, and gives its faults.
import { outcome } from '../../support/stage.ts';

const faultsOf = (id, checks) => Object.keys(checks).flatMap((fault) => (checks[fault] ? `${id} ${fault}` : []));

/** `barged` is the answer to a stranger who asked for a kept seat, and `listed` is the list of a guest. */
export function auditInvitation({ id }, { barged, listed }): string[] {
  return faultsOf(id, {
    [`kept seat given away: ${outcome(barged)}`]: outcome(barged) !== '409 game-full',
    'invitation lost: it is not in the list of its guest': !listed.some((game) => game.id === id),
  });
}

/** `devices` has the answers that each device got for one code. */
export function auditLink({ id }, devices): string[] {
  const sessions = devices.map((answers) => answers.filter(({ status }) => status === 201));
  return faultsOf(id, {
    'link code used twice: two devices got a token': sessions.filter(({ length }) => length > 0).length > 1,
    'wrong link: a device became somebody else': sessions.flat().some(({ body }) => body.player.id !== id),
  });
}

/** The answers to a request to the studio's routes after the ban, and after it was lifted. */
export function auditBan({ id }, { banned, lifted }): string[] {
  return faultsOf(id, {
    [`ban ignored: ${outcome(banned)}`]: outcome(banned) !== '403 not-allowed',
    [`ban not lifted: ${outcome(lifted)}`]: lifted.status !== 200,
  });
}

export function auditErasedToken({ id }, answer): string[] {
  return faultsOf(id, { [`token outlived its player: ${outcome(answer)}`]: answer.status !== 401 });
}

/** `known` has the games that the blocker heard of or had listed, and `queued` the game that each of the two got. */
export function auditBlock({ id }, { joined, invitation, known, queued }): string[] {
  return faultsOf(id, {
    [`block ignored: a join got ${outcome(joined)}`]: outcome(joined) !== '409 game-full',
    'block ignored: an invitation got through': known.includes(invitation),
    'block ignored: a queue paired the two': queued[0] === queued[1],
  });
}

export function auditNotes(key: string, { acknowledged, stored }): string[] {
  return faultsOf(key, {
    'update lost: a note is missing': acknowledged.some((note) => !stored.includes(note)),
    'update doubled: a note is there twice': new Set(stored).size < stored.length,
  });
}
