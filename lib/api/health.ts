import { readKeyring } from '../store/keyring.ts';
import type { Health } from './answers.ts';
import type { RequestContext } from './context.ts';

export async function checkHealth({ table, settings }: RequestContext, host = ''): Promise<Health> {
  await readKeyring(table);
  const hostname = /^(\[[\da-f:.]+\]|[\w.-]+)(:\d+)?$/i.exec(host)?.[1] ?? 'localhost';
  return { ok: true, socketUrl: settings.socketUrl?.replace('{host}', hostname) ?? null };
}
