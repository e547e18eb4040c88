// Places where the framework's own handling of roles does not suit a stack with roles of its own.
import { BACKEND_ROLE, fixedFunctions } from './functions.ts';
import { TABLE_STREAM, type DeployedService, type Resource } from './template.ts';

interface Statement {
  Effect: 'Allow';
  Action: string[];
  Resource: unknown;
}

type Role = Resource<{
  Policies: { PolicyName: string; PolicyDocument: { Version: string; Statement: Statement[] } }[];
  ManagedPolicyArns?: unknown[];
}>;

/** The properties of an `AWS::Lambda::Function` that ask something of its role. */
interface Lambda {
  Role?: { 'Fn::GetAtt'?: string[] };
  VpcConfig?: object;
  TracingConfig?: object;
  KmsKeyArn?: unknown;
  DeadLetterConfig?: { TargetArn: unknown };
}

const EVERY_SOCKET = JSON.stringify([{ 'Fn::Sub': 'arn:${AWS::Partition}:execute-api:*:*:*/@connections/*' }]);
const OWN_SOCKETS = 'arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/*';
const VPC_ACCESS = { 'Fn::Sub': 'arn:${AWS::Partition}:iam::aws:policy/service-role/AWSLambdaVPCAccessExecutionRole' };

/**
 * Because the stack has sockets and a stream, the framework lets a project's own functions post to every socket in the
 * account, and read the stream, which holds hands and keys.
 */
export function narrowDefaultRole({ provider }: DeployedService): void {
  const made = provider.compiledCloudFormationTemplate.Resources;
  const role = made.IamRoleLambdaExecution as Role | undefined;
  const statements = role?.Properties.Policies[0]?.PolicyDocument.Statement ?? [];
  const added = statements.findLast(({ Resource }) => JSON.stringify(Resource) === EVERY_SOCKET);
  if (added && made.WebsocketsApi) added.Resource = { 'Fn::Sub': OWN_SOCKETS };

  // Each function has its own statement, so one of the project's that follows the table keeps its right.
  const couriers = statements.findLastIndex(({ Resource }) => JSON.stringify(Resource) === `[${TABLE_STREAM}]`);
  if (couriers >= 0 && made.CourierEventSourceMappingDynamodbTable) statements.splice(couriers, 1);
}

/** The framework fits only its default role to the provider's settings. This does the same for Parlour's roles. */
export function completeOwnRoles({ provider }: DeployedService): void {
  const made = provider.compiledCloudFormationTemplate.Resources;
  const { permissionBoundary, permissionsBoundary = permissionBoundary, path, tags } = provider.iam?.role ?? {};
  const common = {
    PermissionsBoundary: permissionsBoundary ?? provider.rolePermissionsBoundary,
    Path: path,
    Tags: tags && Object.entries(tags).map(([Key, Value]) => ({ Key, Value })),
  };
  const lambdas = Object.values(made).map((resource) => (resource?.Properties ?? {}) as Lambda);

  for (const name of new Set([...Object.values(fixedFunctions()).flatMap(({ role }) => role ?? []), BACKEND_ROLE])) {
    const role = made[name] as Role | null | undefined;
    if (!role) continue;
    const users = lambdas.filter(({ Role }) => Role?.['Fn::GetAtt']?.[0] === name);
    const { Policies = [], ManagedPolicyArns = [] } = role.Properties;
    const policies = Policies.filter(({ PolicyName }) => PolicyName !== 'push' || made.WebsocketsApi);
    const Statement = statementsFor(users);
    if (Statement.length > 0) {
      policies.push({ PolicyName: 'provider', PolicyDocument: { Version: '2012-10-17', Statement } });
    }
    const inVpc = users.some(({ VpcConfig }) => VpcConfig) && { ManagedPolicyArns: [...ManagedPolicyArns, VPC_ACCESS] };
    role.Properties = { ...common, ...role.Properties, ...inVpc, Policies: policies };
  }
}

function statementsFor(lambdas: Lambda[]): Statement[] {
  function allow(Action: string[], resourceOf: (lambda: Lambda) => unknown): Statement[] {
    // A resource that is a reference may be of any service, so the framework too leaves those to the project.
    const resources = new Set(lambdas.map(resourceOf).filter((resource) => typeof resource === 'string'));
    return resources.size > 0 ? [{ Effect: 'Allow', Action, Resource: [...resources] }] : [];
  }
  return [
    ...allow(['xray:PutTraceSegments', 'xray:PutTelemetryRecords'], ({ TracingConfig }) => TracingConfig && '*'),
    ...allow(['kms:Decrypt'], ({ KmsKeyArn }) => KmsKeyArn),
    ...allow(['sns:Publish'], ({ DeadLetterConfig }) => DeadLetterConfig?.TargetArn),
  ];
}
