import type { TableDefinition } from '../store/provision.ts';
import { readStack } from './stack.ts';

/** The local table is built from the deployed one's definition, so that there is only one. */
export function readTableDefinition(serverlessYml: string): TableDefinition {
  const { BillingMode, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes } =
    readStack(serverlessYml).resources.Resources.Table.Properties;
  return { BillingMode, AttributeDefinitions, KeySchema, GlobalSecondaryIndexes };
}
