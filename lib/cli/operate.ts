// What the operator's commands share: reaching a table, asking before a change, and saying what came of it.
import { createInterface } from 'node:readline';
import { serverOf } from '../api/backend/server.ts';
import type { Catalogue } from '../engine/catalogue.ts';
import { StartFailure } from '../local/startup.ts';
import { reachStage } from '../server/reach.ts';
import type { Server } from '../service/backend/types.ts';
import type { Context } from '../service/context.ts';
import { Refusal } from '../service/refusals.ts';
import { escapeControls } from './lines.ts';

export interface OperatorFlags {
  readonly table?: string;
  readonly dynamodb?: string;
  readonly data?: string;
  readonly config?: string;
  readonly json?: boolean;
  readonly yes?: boolean;
  readonly reveal?: boolean;
  readonly close?: string;
  readonly closed?: boolean;
  readonly limit?: number;
  readonly cursor?: string;
  readonly days?: number;
}

export interface Operation {
  readonly server: Server;
  /** For what `server` cannot show: a game that does not load, or a player who is erased. */
  readonly context: Context;
  /** The first argument as it was typed, which for most commands is the id of a game or a player. */
  readonly id: string;
  readonly second?: string;
  readonly flags: OperatorFlags;
  /** Throws unless the operator agrees. */
  confirm(question: string): Promise<void>;
}

/** What came of a command, for a person and for a program. */
export interface Output {
  readonly text: string;
  readonly json: object;
}

/** Throws a `StartFailure` for whatever the operator can mend. */
export async function operate(
  command: (operation: Operation) => Promise<Output>,
  [id = '', second]: readonly string[],
  flags: OperatorFlags,
  games: Catalogue,
): Promise<void> {
  // On Node 20 the SDK would put eight lines about its future before each answer.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED ??= 'true';
  const ifInUse = 'Stop it, or give --dynamodb the Database address that it printed.';
  // The operator may take their time to answer, and a player may have very many games.
  const { run, close } = reachStage(games, { ...flags, ifInUse, allowedMs: Infinity });
  const confirm = (question: string): Promise<void> => (flags.yes ? Promise.resolve() : ask(escapeControls(question)));
  try {
    const { text, json } = await run((context) =>
      command({ server: serverOf(run, context.now), context, id, second, flags, confirm }),
    );
    const output = escapeControls(flags.json ? JSON.stringify(json, null, 2) : text);
    await new Promise((written) => process.stdout.write(`${output}\n`, written));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const again = error.code === 'unavailable' ? ' It is safe to run this again.' : '';
    throw new StartFailure(escapeControls(error.message + again));
  } finally {
    await close();
  }
}

/** Throws a `StartFailure` unless the answer is yes. */
export async function ask(question: string): Promise<void> {
  process.stderr.write(`${question} [y/N] `);
  const { value = '' } = await createInterface({ input: process.stdin })[Symbol.asyncIterator]().next();
  if (!process.stdin.isTTY) process.stderr.write('\n');
  if (!/^y(es)?$/i.test(value.trim())) throw new StartFailure('Nothing was changed. Answer yes, or give --yes.');
}
