import { readStored, writeStored } from '../state/stored.ts';

/** The game that this tab saw offer that rematch. Only there can another be asked for. */
export function originOf(rematchId: string): string | undefined {
  return readStored(`origin.${rematchId}`, 'sessionStorage');
}

export function noteOrigin(rematchId: string, id: string): void {
  writeStored(`origin.${rematchId}`, id, 'sessionStorage');
}
