// Matches the descriptions in a project's contracts to the fields of its types, so that an editor shows them.
import type TS from 'typescript';
import * as v from 'valibot';
import type { Contract } from '../../engine/contract.ts';

export type Descriptions = ReadonlyMap<TS.Symbol, string | undefined>;

/** `project` is what plain.ts makes of the config. Its contracts have the shape of the real ones, down to each schema. */
export function descriptionsIn(
  checker: TS.TypeChecker,
  project: TS.Type,
  contracts: readonly Contract[],
): Descriptions {
  const found = new Map<TS.Symbol, string | undefined>();
  const typeAt = (type: TS.Type, name: string): TS.Type => checker.getTypeOfSymbol(type.getProperty(name) as TS.Symbol);

  function collect(type: TS.Type, parts: object): void {
    for (const [name, part] of Object.entries(parts) as [string, unknown][]) {
      const property = type.getProperty(name);
      if (!property || !part || typeof part !== 'object') continue;
      if ('~standard' in part) found.set(property, descriptionOf(part as v.GenericSchema));
      else collect(checker.getTypeOfSymbol(property), part);
    }
  }

  const typed = typeAt(typeAt(typeAt(project, 'games').getNumberIndexType() as TS.Type, 'rules'), 'contract');
  for (const type of typed.isUnion() ? typed.types : [typed]) {
    const contract = contracts.find(({ id }) => id === (typeAt(type, 'id') as TS.StringLiteralType).value);
    if (contract) collect(type, contract);
  }
  return found;
}

/** An optional or nullable field may have it inside. */
function descriptionOf(schema: v.GenericSchema & { wrapped?: v.GenericSchema }): string | undefined {
  return v.getDescription(schema) ?? (schema.wrapped && descriptionOf(schema.wrapped));
}
