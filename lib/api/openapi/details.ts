// The fine print of the routes, in paragraphs. It is apart from the route table so that the table stays easy to read.

const PAGING =
  'A page can be short or empty, so go on until `cursor` is null. A cursor works only for the list and the player that it came from. On AWS a new game can take a moment to be listed.';

export const MOVE_DETAILS = [
  'One route for each move. Games that share the name of a move share its route.',
  'A move is a repeat if it is the first that the caller made after the `version` that they send, however long ago. It then gets 200 and does nothing. With neither a `version` nor a key, it is a new move each time.',
  'Where seats move at once, and at an open table, an awaited seat may send any version since its decision opened. Any other move needs the current version. One that comes after its clock ran out is `stale-version`, even if the clock played the same move.',
  'Bots reply within the request, unless `botSeconds` makes them wait. After 2 seconds or 200 moves the answer has a bot still awaited, and the next request for the game plays on.',
  'A move is checked in this order: request, token, game, seat, what is due, repeat, version, status, turn, rules.',
];

/** By the name of the route. */
export const DETAILS: Readonly<Record<string, readonly string[]>> = {
  signUp: ['The token is the whole account, and lasts a year. A repeat makes another guest.'],
  renewToken: [
    'The old token goes on working. A guest has the name last chosen on any device, but a seat or a message keeps the name that they had at the time.',
  ],
  listMyGames: [
    "With `turn=mine` it looks at the caller's newest 2,000 unfinished games. Those with no clock come last, the longest waiting first.",
    PAGING,
  ],
  deletePlayer: [
    "The player resigns their games in play, and leaves those that wait. Other players' ratings stand. Reports by them or of them are erased, and other reports lose their messages. Their id and the time of the deletion are kept.",
    'The request works for up to three seconds, and a repeat does nothing. The sweep goes through everything again about two minutes later, which finishes a long history. A game that does not load is tried again each day.',
    "A guest's tokens stop working. A provider's player starts afresh when they next sit down, once the deletion is complete. A ban outlasts it.",
  ],
  createLink: ['Only guests have codes. A code works once, within ten minutes, and ends any earlier one.'],
  redeemLink: [
    'With a secret `Idempotency-Key` of 16 characters or more, the request can be repeated for as long as the code would have lasted.',
  ],
  claimIdentity: [
    "The identity becomes this player, with the same id, games, ratings and any ban. The name becomes the provider's, if its token has one. It is safe to repeat.",
    "An identity's first use makes it a player of its own, and this is then `identity-taken`. A bad token of the provider's is `invalid-request`, and the guest's is still good.",
    "Afterwards the guest's tokens and codes are refused for sitting down, lists, chat and the account. A move, a poll and a watch go by the seat alone, so an old token can make those until it expires.",
  ],
  getProfile: ['A player is `not-found` until they have signed up, renewed a token or sat down.'],
  listOpponents: [
    'A game counts from when play starts, and stays counted once it is deleted. At an open table, those count who sat there while the caller did. Deleted players are left out.',
  ],
  reportPlayer: [
    "The report keeps both names. Of what was said while the caller could hear, it keeps that player's last 50 messages and the last 50 of the others, blocked players' included.",
  ],
  getLeaderboard: [
    'Places are counted as you page, so a player who climbs meanwhile can be missed or met twice. On AWS it can be a moment behind.',
  ],

  listGames: ['A rematch that has no open seat is left out until it starts.', PAGING],
  startGame: [
    "A setting that is not given comes from the game's `defaults`. The same `Idempotency-Key` and settings give the same game. A `retired` game takes no new games, quick matches or rematches.",
    "`invite` reserves the seats after the creator's, so raise `players` to hold them. An open table takes no `invite` or `rated`.",
  ],
  quickMatch: [
    'Ask again every few seconds while the game waits, and follow the game of the latest answer. That costs nothing of the quota of seats.',
    'Play starts when every seat is taken, and `start` and `unseat` are refused. Leaving or lapsing frees only that seat. A seat that is taken with `join` is kept for 60 seconds, and is never moved.',
    'A player who is still in a game from that queue gets it back, whatever its size. To change the size, `leave` first.',
    'For an open table, it tries the fullest five that have room among the newest 50 public tables, whoever made them, or else opens one. Only bots can be unseated at a table that it opens.',
  ],
  getGame: [
    'Anyone with the id may look at a game that waits, and at an open table. Otherwise a private game is for its players. At an open table the caller sees the events of their own time in a seat as its holder, and all others as a spectator.',
    'The first request after `dueAt` stores what was due, and pushes it to the watchers. Whatever that starts gets its full time.',
    "If a clock or a timer ran out while the server was down, or within 15 seconds of its return, the game's clocks and timers start again in full, once for that outage and with no event. A bank that is charged over a minute gets back the time for which the server was down. An outage is a database that was found down for three seconds, a sweep that stopped for two minutes, or any restart of a local server.",
  ],
  joinGame: [
    "While the game waits, joining again replaces the caller's nonce or options, or moves them to another seat. Nobody changes seats in a quick match.",
    'At an open table, leave first to change a seat or its options. Send an `Idempotency-Key` there, or a late repeat could seat the caller again after they have gone. If the rules refuse the player, the answer is `illegal-move` in their words.',
  ],
  addBot: ['Only the creator may. It is safe to repeat with a `seat` or a key.'],
  unseatPlayer: [
    'Only the creator may. That person cannot join again; an open table remembers the last ten. A player who has a stake at an open table cannot be unseated.',
  ],
  startPlay: [
    'Only the creator may. Empty seats close up, so read `you` again. Earlier `join` and `leave` events keep the old numbers.',
  ],
  leaveGame: [
    'If the creator leaves a waiting game, it is abandoned. Declining an invitation opens the seat, or abandons the game if no other person or open seat is left.',
    "From `firstMoveBy`, any player who is not awaited may leave, which abandons the game. That is two minutes into the absent player's first turn; in a quick match, a quarter of a turn and at least 15 seconds. The wait starts again after an outage, and ends once the clock has played for them.",
    'At an open table the seat shows as `out` until the rules free it. Its `leave` event has the `score` that the player leaves with. They can still get the table and watch it.',
  ],
  undoLastMove: [
    'It is `not-allowed` unless `canUndo` is true. It adds an `undo` event, and the clock runs on. It repeats as a move does.',
  ],
  rematchGame: [
    "It keeps the settings, the bots and everyone's seat options, has a new seed, and moves everyone up a seat. It is played under the current rules, and is `not-allowed` if they do not take that table or those options.",
    "Each person's seat is reserved until they ask too, or join. Whoever asked first is its creator. `leave` declines, which abandons the rematch unless two other people remain. Asking again then makes a new offer, unless the request repeats an `Idempotency-Key`.",
  ],
  getRecord: ['It is `not-allowed` for a game without `reveal`, unless the request has a `signature`.'],
  readChat: [
    "Spectators and those who are only invited cannot read it. At an open table the caller gets only the messages of their present stay. Chat never changes a game's `version`.",
  ],
};
