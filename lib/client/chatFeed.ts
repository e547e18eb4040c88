import type { ChatMessage } from './types.ts';

/** Turns pushes that may be lost or repeated into a game's whole chat, each message once and in order. */
export interface ChatFeed {
  /** Only a player may read the chat, so nothing is asked for until then. */
  setSeated(isSeated: boolean): void;
  /** Takes a message that was pushed. */
  add(message: ChatMessage): void;
  /** Asks for what has not come. */
  catchUp(): void;
}

export function createChatFeed(
  fetchAfter: (id: number) => Promise<ChatMessage[]>,
  deliver: (message: ChatMessage) => void,
): ChatFeed {
  let lastId = 0;
  let isSeated = false;
  let isOff = false;
  let isFetching = false;
  let fetchAgain = false;

  function accept(message: ChatMessage): void {
    if (message.id <= lastId) return;
    lastId = message.id;
    deliver(message);
  }

  /** One request at a time. A failure is left to the next poll, which asks again. */
  async function catchUp(): Promise<void> {
    fetchAgain = isFetching;
    if (isFetching || !isSeated || isOff) return;
    isFetching = true;
    try {
      (await fetchAfter(lastId)).forEach(accept);
    } catch (error) {
      isOff = (error as { code?: string }).code === 'not-allowed';
    }
    isFetching = false;
    if (fetchAgain) await catchUp();
  }

  return {
    setSeated(seated) {
      const satDown = seated && !isSeated;
      isSeated = seated;
      if (satDown) void catchUp();
    },
    add: (message) => (message.id > lastId + 1 ? void catchUp() : accept(message)),
    catchUp: () => void catchUp(),
  };
}
