import { cpus } from 'node:os';
import { Argument, program } from 'commander';
import '../support/offline.js';
import { budgets } from './measures/budgets.ts';
import { cpu } from './measures/cpu.ts';
import { engine } from './measures/engine.ts';
import { frontends } from './measures/frontends.ts';
import { http } from './measures/http.ts';
import { length } from './measures/length.ts';
import { loading } from './measures/loading.ts';
import { memory } from './measures/memory.ts';
import { pairing } from './measures/pairing.ts';
import { decisions, evaluator, margins } from './measures/poker.ts';
import { scale } from './measures/scale.ts';
import { server } from './measures/server.ts';
import { timers } from './measures/timers.ts';
import { turnover } from './measures/turnover.ts';
import { installPeer } from './peer/install.ts';
import { progress } from './rounds.ts';
import { openWorkshop } from './workshop.ts';

const MEASURES = {
  engine,
  http,
  length,
  cpu,
  loading,
  memory,
  scale,
  server,
  timers,
  frontends,
  turnover,
  pairing,
  evaluator,
  margins,
  decisions,
  budgets,
};
const HEADING = '| Measure | Parlour | Against | Ratio | Target | Met |\n| --- | --- | --- | --- | --- | --- |';

program
  .name('npm run bench --')
  .addArgument(new Argument('[measures...]', 'all of them, unless some are named').choices(Object.keys(MEASURES)))
  .parse();

progress('Installing the peer and building');
installPeer();
const workshop = openWorkshop();
const print = (line) => {
  progress('');
  console.log(line);
};

function lineOf({ measure, ours, against = '', ratio = '', target = '', met }) {
  const verdict = met === undefined ? '' : met ? 'yes' : '**no**';
  return `| ${[measure, ours, against, ratio, target, verdict].join(' | ')} |`;
}

try {
  print(
    `${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}. Medians, with the lowest and highest.\n`,
  );
  print(HEADING);
  const guards = [];
  for (const name of program.args.length > 0 ? program.args : Object.keys(MEASURES)) {
    for await (const row of MEASURES[name](workshop)) {
      if (row.isGuard) guards.push(lineOf(row));
      else print(lineOf(row));
      if (row.isRequired && !row.met) process.exitCode = 1;
    }
  }
  if (guards.length > 0) print(['\nGuards against getting slower:\n', HEADING, ...guards].join('\n'));
} finally {
  await workshop.close();
}
