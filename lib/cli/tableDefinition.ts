import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import type { TableDefinition } from '../store/provision.ts';

/** The local table is built from the deployed one's definition, so that there is only one. */
export function readTableDefinition(serverlessYml: string): TableDefinition {
  const stack = parse(readFileSync(serverlessYml, 'utf8'), { logLevel: 'error' }) as {
    resources: { Resources: { Table: { Properties: TableDefinition } } };
  };
  const { BillingMode, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes } =
    stack.resources.Resources.Table.Properties;
  return { BillingMode, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes };
}
