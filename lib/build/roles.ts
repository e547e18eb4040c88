// Places where the framework's own handling of roles does not suit a stack with roles of its own.
import type { Service } from './service.ts';

interface Role {
  Properties: {
    RoleName?: string;
    Policies: { PolicyDocument: { Statement: { Resource?: unknown }[] } }[];
  };
}

export interface DeployedService extends Service {
  provider: Service['provider'] & {
    compiledCloudFormationTemplate: { Resources: Record<string, Role | undefined> };
    remoteFunctionData: { Configuration: { Role: string } };
  };
}

const EVERY_SOCKET = JSON.stringify([{ 'Fn::Sub': 'arn:${AWS::Partition}:execute-api:*:*:*/@connections/*' }]);
const OWN_SOCKETS = 'arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${WebsocketsApi}/*';

const TABLE_STREAM = JSON.stringify([{ 'Fn::GetAtt': ['Table', 'StreamArn'] }]);

/**
 * Because the stack has sockets and a stream, the framework lets a project's own functions post to every socket in the
 * account, and read the stream, which holds hands and keys.
 */
export function narrowDefaultRole({ provider }: DeployedService): void {
  const { IamRoleLambdaExecution: role, WebsocketsApi: api } = provider.compiledCloudFormationTemplate.Resources;
  const statements = role?.Properties.Policies[0]?.PolicyDocument.Statement ?? [];
  const added = statements.findLast(({ Resource }) => JSON.stringify(Resource) === EVERY_SOCKET);
  if (added && api) added.Resource = { 'Fn::Sub': OWN_SOCKETS };

  // Each function has its own statement, so one of the project's that follows the table keeps its right.
  const couriers = statements.findLastIndex(({ Resource }) => JSON.stringify(Resource) === TABLE_STREAM);
  if (couriers >= 0) statements.splice(couriers, 1);
}

/** `deploy function` stops at a role that CloudFormation has named, so the function keeps the one that it has. */
export function keepDeployedRole({ functions, provider, resources }: DeployedService, name: string): void {
  const lambda = functions[name];
  const role = (resources.Resources as Record<string, unknown>)[lambda?.role ?? ''] as Role | undefined;
  if (lambda && role && !role.Properties.RoleName) lambda.role = provider.remoteFunctionData.Configuration.Role;
}
