/** Counts what a run has been through, so that it cannot pass by meeting nothing. */
export class Tally {
  readonly counts: Record<string, number>;

  constructor(kinds: string[]) {
    this.counts = Object.fromEntries(kinds.map((kind) => [kind, 0]));
  }

  add(kind: string) {
    this.counts[kind] = (this.counts[kind] ?? 0) + 1;
  }

  missing() {
    return Object.keys(this.counts).filter((kind) => this.counts[kind] === 0);
  }
}
