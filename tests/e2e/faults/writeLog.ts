// What the database has acknowledged, to hold against its folder after a kill.
import { isDeepStrictEqual } from 'node:util';

/** A kill would lose the latest writes, so only this many items are kept. */
const ITEMS_KEPT = 1000;

const idOf = ({ pk, sk }) => `${pk.S} ${sk.S}`;
const keyOf = ({ pk, sk }) => ({ pk, sk });

export class WriteLog {
  /** By key, the oldest first. An item is undefined once it is deleted. One that was last updated is not known. */
  private readonly acknowledged = new Map();
  private readonly underWay = new Set();

  /** Gives undefined for a call that is no write. */
  sent(operation: string, body: string) {
    if (!/^(Put|Update|Delete|BatchWrite)Item$/.test(operation)) return undefined;
    const { Item, Key = Item, RequestItems = {} } = JSON.parse(body);
    // The store's batches only delete.
    const keys = Key
      ? [keyOf(Key)]
      : Object.values(RequestItems).flatMap((all) => all.map((it) => it.DeleteRequest.Key));
    const write = { keys, item: Item, isUpdate: operation === 'UpdateItem' };
    this.underWay.add(write);
    return write;
  }

  answered(write, isStored: boolean) {
    this.underWay.delete(write);
    for (const key of isStored ? write.keys : []) {
      this.acknowledged.delete(idOf(key));
      if (!write.isUpdate) this.acknowledged.set(idOf(key), { key, item: write.item });
      if (this.acknowledged.size > ITEMS_KEPT) this.acknowledged.delete(this.acknowledged.keys().next().value);
    }
  }

  /** Each item must be as it was last acknowledged, or as a write with no answer left it. Those items are `landed`. */
  async audit(read) {
    const doubtful = [...this.underWay];
    const lost = [...this.acknowledged].map(async ([id, { key, item }]) => {
      const stored = await read(key);
      const later = doubtful.filter(({ keys }) => keys.some((each) => idOf(each) === id));
      const isKept = [{ item }, ...later].some((write) => write.isUpdate || isDeepStrictEqual(write.item, stored));
      return isKept ? [] : `database write lost: ${id}`;
    });
    const landed = doubtful.map(async ({ item }) =>
      item && isDeepStrictEqual(await read(keyOf(item)), item) ? item : [],
    );
    const [faults, items] = [(await Promise.all(lost)).flat(), (await Promise.all(landed)).flat()];
    return { faults, unanswered: doubtful.length, landed: items };
  }
}
