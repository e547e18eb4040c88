// The release that must go on working, taken from git's history, so that what runs is its own code.
import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { useProjectFolder } from '../../support/compile.ts';
import { CLI, startServer } from '../../support/server.ts';
import { run } from '../package/projects.ts';

const COMMIT = 'cf798b2';

export const RELEASED_GAMES = ['pig', 'rummy', 'basic-rummy'];

/** Its files, on this checkout's packages, for the length of a test file. */
export function useRelease() {
  const folder = useProjectFolder();
  const cli = join(folder, 'dist/cli/main.js');

  beforeAll(() => {
    if (spawnSync('git', ['cat-file', '-e', `${COMMIT}^{commit}`]).status !== 0) {
      throw new Error(`These tests need git, and commit ${COMMIT} in its history. Try \`git fetch --unshallow\`.`);
    }
    run('.', `git archive ${COMMIT} | tar -x -C "$FOLDER"`, { FOLDER: folder });
  });

  return {
    folder,
    // Its `npm run build` would install whatever it missed, into the packages that it shares with this checkout.
    build: () => void run(folder, 'node --import tsx lib/cli/build/main.ts'),
    serve: (data: string) => startServer({ command: [process.execPath, cli, 'serve'], data }),
    verify: (record) => verify(record, { cli }),
    client: () => requireOnce(join(folder, 'dist/library/client.js')),
  };
}

/** `parlour verify` of a Record or of its URL, by today's command unless another is given. */
export function verify(record, { cli = CLI, cwd = '.' } = {}) {
  const source = typeof record === 'string' ? record : '-';
  return new Promise((done) => {
    const child = execFile(process.execPath, [cli, 'verify', source], { cwd, env: process.env }, (_, out, err) =>
      done({ status: child.exitCode, output: out + err }),
    );
    child.stdin.end(source === '-' ? JSON.stringify(record) : undefined);
  });
}

export const verified = ({ id }) => ({ status: 0, output: expect.stringMatching(`^Verified: .+ game ${id}\\.`) });
