import { lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BANNER, clientPackage } from '../build/client/package.ts';
import { loadProject } from '../build/project.ts';
import { causeOf, StartFailure } from '../local/startup.ts';

/** `parlour client`. It writes nothing unless it may write everything. */
export async function writeClient(config: string, folder: string): Promise<void> {
  const project = await loadProject(config);
  const { files, untyped } = await clientPackage(project);
  try {
    mkdirSync(folder, { recursive: true });
    const present = readdirSync(folder).filter((name) => !name.startsWith('.'));
    // A new package.json would change how the files beside it are bundled, so at first any file is in the way.
    const inTheWay = present.includes('package.json') ? [...files.keys()] : present;
    const foreign = inTheWay.map((name) => join(folder, name)).find(isSomebodys);
    if (foreign) throw new StartFailure(`${foreign} was not written by this command. Give --out a folder of its own.`);
    for (const [name, text] of files) writeFileSync(join(folder, name), text);
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    throw path ? new StartFailure(`cannot write ${path} (${causeOf(error)}).`) : error;
  }
  console.log(`Wrote the package parlour-client to ${folder}, for ${project.games.map(({ id }) => id).join(', ')}.`);
  for (const id of untyped)
    console.error(`parlour: ${id} takes any move there, since the config's type does not have its contract.`);
}

function isSomebodys(file: string): boolean {
  const found = lstatSync(file, { throwIfNoEntry: false });
  return found !== undefined && !(found.isFile() && readFileSync(file, 'utf8').slice(0, 200).includes(BANNER));
}
