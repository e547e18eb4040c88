// Deadlines are on the server's clock, and this device's may be wrong.
let lead = 0;

export function noteServerTime(now: string): void {
  lead = Date.parse(now) - Date.now();
}

export function serverTime(): number {
  return Date.now() + lead;
}
