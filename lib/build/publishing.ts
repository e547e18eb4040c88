// A project's rules may hold secrets, such as a quiz's answers. They reach a browser only if their entry says so.
import { entryName } from '../engine/config.ts';
import { importersFrom, ProjectError, shown, type Compiled } from './compile.ts';
import { OWN_LIB } from './places.ts';
import type { Project } from './project.ts';

const CODE = 'hooks, routes or `onEvent`';

/** Rules that no other file exports would take the config along, and with it every game and every bot. */
export function checkPublishable({ file, games, inputs }: Project): void {
  for (const [index, { id, versions }] of games.entries()) {
    for (const { rules } of versions.filter(({ isPublished }) => isPublished)) {
      const why =
        rules.file === file
          ? 'are written in the config, which is'
          : rules.codeFile && `come with ${shown(rules.codeFile)}, whose ${CODE} are`;
      if (!why) continue;
      throw new ProjectError(
        `${entryName(index, id)} has \`publish\`, but its rules ${why} never published. Export them from a file of their own.`,
        inputs,
      );
    }
  }
}

/** Follows the imports of the boards and of the published rules, and throws if they lead to a file that is private. */
export function checkNothingLeaks(project: Project, graph: Compiled['inputs']): void {
  const versions = project.games.flatMap((game) => game.versions);
  const published = versions.flatMap(({ isPublished, rules }) => (isPublished ? rules.file : []));
  const secrets = privateFiles(project, published);
  const roots = [...published, ...versions.flatMap(({ board }) => board ?? [])];

  for (const [file, importer] of importersFrom(roots, graph)) {
    const secret = secrets.get(file);
    if (!secret) continue;
    const message = importer
      ? `${shown(importer)} is sent to browsers, and imports ${shown(file)}, which holds ${secret}. Use \`import type\`, or move what it needs to a file of its own.`
      : `${shown(file)} is sent to browsers, and holds ${secret}. Move those to a file of their own.`;
    throw new ProjectError(message, [...project.inputs, ...graph.keys()]);
  }
}

/** Each with what it holds. Bots that share a file with published rules are published with them. */
function privateFiles({ file: config, games, codeFiles }: Project, published: readonly string[]): Map<string, string> {
  const secrets = new Map<string, string>();
  for (const { id, versions, botsFiles } of games) {
    for (const file of botsFiles) if (!published.includes(file)) secrets.set(file, `the bots of ${id}`);
    for (const { isPublished, rulesFiles } of versions) {
      if (!isPublished)
        for (const file of rulesFiles) secrets.set(file, `the rules of ${id}, whose entry has no \`publish: true\``);
    }
  }
  for (const file of codeFiles) secrets.set(file, CODE);
  return new Map([...secrets].filter(([file]) => !file.startsWith(OWN_LIB))).set(config, 'the config');
}
