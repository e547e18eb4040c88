import { parentPort, workerData } from 'node:worker_threads';
import dynalite from 'dynalite';
import { Level } from 'level';
import { listen, LOOPBACK } from './ports.ts';

const path = workerData as string;

// dynalite would start on a folder that it cannot open and crash on the first request, so try the folder first.
const trial = new Level(path);
await trial.open().catch((error: Error) => Promise.reject(error.cause ?? error));
await trial.close();

const server = dynalite({ path, createTableMs: 0 });
// Closing idle connections would race with the functions that reuse them.
server.keepAliveTimeout = 0;
parentPort?.postMessage(await listen(server, 0, LOOPBACK));
