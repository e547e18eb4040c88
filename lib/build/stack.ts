// Parlour's own serverless.yml, which is the definition of every stage, deployed or local.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { TableDefinition } from '../store/connection.ts';
import { OWN_STACK } from './places.ts';

export interface StackFunction {
  handler: string;
  package?: { individually?: boolean; patterns?: string[]; artifact?: string };
  role?: string;
  runtime?: string;
  timeout?: number;
  maximumRetryAttempts?: number;
  events?: { httpApi?: string; websocket?: string; schedule?: string }[];
}

/** The parts that a local run uses. They hold no variables, so they need no framework to read. */
export interface Stack {
  provider: { timeout: number; environment: Mapping };
  functions: Record<string, StackFunction>;
  resources: { Resources: { Table: { Properties: TableDefinition } } };
}

export type Mapping = Record<string, unknown>;

/** A service as the framework runs it, with its variables resolved. */
export interface Service extends Pick<Stack, 'resources'> {
  plugins?: unknown;
  package?: { artifact?: string };
  custom: { 'serverless-offline': object; parlour?: Mapping };
  provider: {
    environment?: Mapping;
    region?: string;
    iam?: { role?: { permissionsBoundary?: unknown; permissionBoundary?: unknown; path?: string; tags?: Mapping } };
    rolePermissionsBoundary?: unknown;
  };
  functions: Record<string, Partial<StackFunction> & { name: string; environment?: Mapping }>;
}

let own: Stack | undefined;

export function ownStack(): Stack {
  // CloudFormation's tags, such as !Ref, would each get a warning.
  return (own ??= parse(readFileSync(OWN_STACK, 'utf8'), { logLevel: 'error', merge: true }) as Stack);
}

/** The file in which a handler such as `dist/functions/moves/roll.handler` lies. */
export function bundleOf(handler: string): string {
  return handler.replace(/\.\w+$/, '.mjs');
}

export function tableOf({ resources }: Pick<Stack, 'resources'>): TableDefinition {
  const { BillingMode, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes } = resources.Resources.Table.Properties;
  return { BillingMode, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes };
}

export function isMapping(value: unknown): value is Mapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Such as `!Ref Table`, which is one value. */
export function isIntrinsic(value: unknown): boolean {
  return isMapping(value) && Object.keys(value).some((key) => key === 'Ref' || key.startsWith('Fn::'));
}
