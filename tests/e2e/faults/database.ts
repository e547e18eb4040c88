// The embedded database on its folder, with a kill that checks what the folder holds afterwards.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ownStack, tableOf } from '../../../lib/build/stack.ts';
import { inBatches } from '../../../lib/local/dynalite.ts';
import { directConnection } from '../../../lib/store/direct.ts';
import { openTable } from '../../../lib/store/table.ts';
import { indexFaults } from '../../support/indexes.ts';
import { WriteLog } from './writeLog.ts';

const DEFINITION = tableOf(ownStack());
const TableName = 'soak';
/** A slow machine must not look like an outage. */
const PATIENCE_MS = 120_000;
/** A scan keeps the servers waiting for as long as the table is large. What a later kill breaks shows at the end. */
const KILLS_WITH_A_SCAN = 3;

class Killed extends Error {}

async function openFolder(folder) {
  const child = fork('tests/e2e/faults/databaseProcess.js', [folder], { execArgv: [], serialization: 'advanced' });
  const waiting = new Map();
  let [lastId, isGone] = [0, false];
  const closed = once(child, 'close').then(([code]) => {
    isGone = true;
    for (const { reject } of waiting.values()) reject(new Killed());
    return code;
  });
  const code = await Promise.race([once(child, 'message').then(() => undefined), closed]);
  if (isGone) throw new Error(`The database exited with ${code} as it opened its folder.`);
  child.on('message', (answers) => {
    for (const [id, ...answer] of answers) {
      waiting.get(id).resolve(answer);
      waiting.delete(id);
    }
  });
  // A call that cannot be sent is refused with the others, once the process has closed.
  const call = inBatches((calls) => child.send(calls, () => {}));
  const transport = (operation, body) =>
    new Promise((resolve, reject) => {
      if (isGone) throw new Error('The database died by itself.');
      waiting.set(++lastId, { resolve, reject });
      call([lastId, operation, body]);
    });
  return { transport, kill: () => (child.kill('SIGKILL'), closed) };
}

function patientConnection(transport) {
  const direct = directConnection(transport);
  return { ...direct, send: (operation, input) => direct.send(operation, input, PATIENCE_MS) };
}

function auditIndexes({ send }) {
  const ProjectionExpression = DEFINITION.AttributeDefinitions.map((_, index) => `#k${index}`).join();
  const names = DEFINITION.AttributeDefinitions.map(({ AttributeName }, index) => [`#k${index}`, AttributeName]);
  const keysOnly = { ProjectionExpression, ExpressionAttributeNames: Object.fromEntries(names) };
  return indexFaults((operation, input) => send(operation, { TableName, ...input, ...(!input.IndexName && keysOnly) }));
}

/** `onPut` hears of each item that is stored, in DynamoDB's own form. */
export async function startDatabase(onPut) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-soak-'));
  let running = await openFolder(folder);
  let [log, reopening, kills] = [new WriteLog(), null, 0];

  /** A call waits while the database is down, and fails if it is under way at the kill. */
  async function transport(operation, body) {
    while (reopening) await reopening;
    const write = log.sent(operation, body);
    const answer = await running.transport(operation, body);
    if (write) log.answered(write, answer[0] === 200);
    if (write?.item && answer[0] === 200) onPut(write.item);
    return answer;
  }
  const insist = (operation, body) =>
    transport(operation, body).catch((error) =>
      error instanceof Killed ? insist(operation, body) : Promise.reject(error),
    );
  const connection = patientConnection(insist);

  await connection.send('CreateTable', { ...DEFINITION, TableName });
  while ((await connection.send('DescribeTable', { TableName })).Table.TableStatus !== 'ACTIVE') await sleep(1);

  async function killAndReopen() {
    await running.kill();
    running = await openFolder(folder);
    const read = async (Key) => {
      const [, body] = await running.transport('GetItem', JSON.stringify({ TableName, Key, ConsistentRead: true }));
      return JSON.parse(body).Item;
    };
    const { faults, unanswered, landed } = await log.audit(read);
    log = new WriteLog();
    landed.forEach(onPut);
    if (++kills <= KILLS_WITH_A_SCAN) faults.push(...(await auditIndexes(patientConnection(running.transport))));
    return { faults, unanswered, landed: landed.length };
  }

  return {
    transport,
    /** It meets no fault. */
    table: openTable(TableName, connection),
    auditIndexes: () => auditIndexes(connection),
    /** Gives the faults that it finds, how many writes were under way, and how many of those were stored. */
    kill: () => (reopening = killAndReopen().finally(() => (reopening = null))),
    async stop() {
      await running.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
