import { existsSync, readFileSync } from 'node:fs';

const THREAD = '/proc/thread-self/schedstat';
const hasThreadTime = existsSync(THREAD);

/** In milliseconds. On Linux it is this thread's alone, without the ones on which V8 compiles and collects. */
export function cpuTime(): number {
  // Asking also brings the kernel's count for the thread up to date.
  const { user, system } = process.cpuUsage();
  return hasThreadTime ? parseInt(readFileSync(THREAD, 'utf8')) / 1e6 : (user + system) / 1000;
}
