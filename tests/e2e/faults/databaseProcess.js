// Holds the built database thread of `parlour serve` in a process of its own, which can be killed while servers run on.
import { Worker } from 'node:worker_threads';

const thread = new Worker('./dist/cli/databaseThread.js', { workerData: process.argv[2] });
thread.on('message', (message) => process.send(message));
process.on('message', (calls) => thread.postMessage(calls));
process.on('disconnect', () => process.exit());
