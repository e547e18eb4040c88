import { crc32 } from 'node:zlib';
import { Decoder, Encoder } from '@msgpack/msgpack';
import { UnreadableGame } from './errors.ts';
import { FORMAT, type Item } from './table.ts';

const CHECKSUM_BYTES = 4;

const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder();

/** MessagePack behind a checksum, so that damage is noticed and not played on. */
export function seal(value: unknown): Uint8Array {
  const packed = encoder.encodeSharedRef(value);
  const sealed = Buffer.allocUnsafe(CHECKSUM_BYTES + packed.length);
  sealed.writeUInt32BE(crc32(packed));
  sealed.set(packed, CHECKSUM_BYTES);
  return sealed;
}

/** Opens an item's `data` and hands it to `read`. Whatever goes wrong is an `UnreadableGame`. */
export function unseal<Packed, T>(gameId: string, { format, data }: Item, read: (packed: Packed) => T): T {
  if (format !== FORMAT) {
    const newer = typeof format === 'number' && format > FORMAT;
    throw new UnreadableGame(gameId, newer ? `its format, ${format}, is from a later release` : 'it has no format');
  }
  if (!ArrayBuffer.isView(data) || data.byteLength <= CHECKSUM_BYTES) {
    throw new UnreadableGame(gameId, 'its data is missing');
  }
  const sealed = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const packed = sealed.subarray(CHECKSUM_BYTES);
  if (sealed.readUInt32BE() !== crc32(packed)) throw new UnreadableGame(gameId, 'its checksum is wrong');
  return replaying(gameId, () => read(decoder.decode(packed) as Packed));
}

/** The cause is dropped, because a rule's refusal can name a hidden card and this error is logged. */
export function replaying<T>(gameId: string, replay: () => T): T {
  try {
    return replay();
  } catch (error) {
    throw error instanceof UnreadableGame ? error : new UnreadableGame(gameId, 'it does not replay under its rules');
  }
}
