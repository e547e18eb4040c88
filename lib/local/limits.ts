const [KB, MB, SECOND, MINUTE] = [1024, 1024 * 1024, 1000, 60_000];

/** All that a stranger can make the gateway hold or wait for. docs/running.md states these for users. */
export const LIMITS = {
  // API Gateway's own.
  bodyBytes: 10 * MB,
  answerMs: 30 * SECOND,
  messageBytes: 128 * KB,
  socketIdleMs: 10 * MINUTE,
  socketLifeMs: 120 * MINUTE,

  /** API Gateway takes 10 KB, but a browser sends every local app's cookies to every port. */
  headerBytes: 16 * KB,
  headersMs: 10 * SECOND,
  requestMs: 30 * SECOND,
  /** For a connection on which no byte moves, as when nobody reads the answer. */
  silenceMs: 60 * SECOND,
  betweenRequestsMs: 5 * SECOND,
  connections: 8192,
  /** A proxy's connections are not counted: they carry everybody's requests. */
  connectionsPerAddress: 1024,
  socketsPerAddress: 256,
  /** All the programs of this machine have one address. */
  socketsOnLoopback: 2048,
  /** A socket is closed when two checks in a row find that it watches nothing. */
  watchCheckMs: 30 * SECOND,
  runningCalls: 4096,
  /** Only a few bodies may be larger than this at one time. Parlour's own routes take 16 KB. */
  smallBodyBytes: 32 * KB,
  largeBodies: 2,
  runningMessagesPerSocket: 64,
  unreadBytesPerSocket: 1 * MB,
};

export type Limits = typeof LIMITS;
