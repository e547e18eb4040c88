/** `sources` says in a sentence or two where the values came from. Throws at a line of the file that is no setting. */
export function readStageSettings(stage: string): { values: Record<string, string>; sources: string };
