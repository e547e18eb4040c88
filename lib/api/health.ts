import type { Context } from '../service/context.ts';
import { readKeyring } from '../store/keyring.ts';
import type { Health } from './answers.ts';
import { socketUrlFor } from './settings.ts';

export async function checkHealth({ table }: Context, host?: string): Promise<Health> {
  await readKeyring(table);
  return { ok: true, socketUrl: socketUrlFor(host) };
}
