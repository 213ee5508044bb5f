import { readFileSync } from 'node:fs';
import kafkajs, { type AclEntry } from 'kafkajs';
import { TOPICS } from '@roomlog/log';

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs;

export interface Right {
  readonly operation: string;
  readonly kind: 'topic' | 'group';
  /** Without the prefix. */
  readonly name: string;
}

const manual = readFileSync(new URL('../../docs/kafka.md', import.meta.url), 'utf8');
const rows = (/^## ACLs$.*?^##/ms.exec(manual)?.[0] ?? '').match(/^\| `.*/gm) ?? [];

/** The rights of each user, as the manual's table gives them. */
export const RIGHTS: ReadonlyMap<string, readonly Right[]> = new Map(
  rows.map((row) => {
    const [, user = '', , ...cells] = row.split('|').map((cell) => cell.replaceAll('`', '').trim());
    const rights = TOPICS.flatMap((name, column) =>
      (cells[column]?.match(/\w+/g) ?? []).map((operation): Right => ({ operation, kind: 'topic', name })),
    );
    const [operation, name] = cells[TOPICS.length]?.split(' on ') ?? [];
    if (operation && name) rights.push({ operation, kind: 'group', name });
    return [user, rights];
  }),
);

export function aclOf(user: string, { operation, kind, name }: Right, prefix: string): AclEntry {
  const constant = operation.replace(/\B[A-Z]/g, '_$&').toUpperCase() as keyof typeof AclOperationTypes;
  return {
    principal: `User:${user}`,
    host: '*',
    operation: AclOperationTypes[constant],
    permissionType: AclPermissionTypes.ALLOW,
    resourceType: kind === 'topic' ? AclResourceTypes.TOPIC : AclResourceTypes.GROUP,
    resourceName: prefix + name,
    resourcePatternType: ResourcePatternTypes.LITERAL,
  };
}
