import type { DirectoryRequest, FinalOutcome, Grant, Refusal, RequestOf, User } from '@roomlog/contracts';
import { accept, refuse, type Context } from '../outcome.js';
import type { Directory } from './directory.js';

const USER_REQUESTS = [
  'OfferKeys',
  'CreateFirstAdmin',
  'CreateUser',
  'ChangeUser',
  'RetireUser',
  'EndSession',
] as const;
export type UserRequest = Extract<DirectoryRequest, { type: (typeof USER_REQUESTS)[number] }>;

export function isUserRequest(request: DirectoryRequest): request is UserRequest {
  return USER_REQUESTS.some((type) => type === request.type);
}

export function decideUser(directory: Directory, request: UserRequest, context: Context): FinalOutcome {
  switch (request.type) {
    case 'OfferKeys':
      if (directory.log) return refuse({ reason: 'already-set-up' });
      return accept({ type: 'LogOpened', logId: request.logId, keys: context.value });
    case 'CreateFirstAdmin':
      if (directory.users.size > 0) return refuse({ reason: 'already-set-up' });
      return create(directory, { ...request, roles: [{ role: 'admin' }] }, context);
    case 'CreateUser':
      return create(directory, request, context);
    case 'ChangeUser':
      // Or the holder of an old password could undo a reset that reached the log just before them.
      if ((directory.users.get(request.userId)?.passwordSetIn ?? 0) > (request.sessionFrom ?? Infinity)) {
        return refuse({ reason: 'session-ended' });
      }
      return replace(directory, request.userId, 'UserChanged', (old) => {
        const { roles = old.roles, replaces = [] } = request;
        const values = { ...old.values };
        for (const field of replaces) values[field] = context.value;
        const passwordSetIn = replaces.includes('passwordHash') ? context.number : old.passwordSetIn;
        return { ...old, roles, values, passwordSetIn };
      });
    case 'RetireUser':
      return replace(directory, request.userId, 'UserRetired', (old) => ({ ...old, retired: true }));
    case 'EndSession':
      return accept({ type: 'SessionEnded', sessionId: request.sessionId, expires: request.expires });
  }
}

function create(
  directory: Directory,
  { usernameHash, roles, withEmail }: Omit<RequestOf<'CreateUser'>, 'type'>,
  context: Context,
): FinalOutcome {
  if (directory.usernames.has(usernameHash)) return refuse({ reason: 'username-taken' });
  const refusal = checkHotels(directory, roles);
  if (refusal) return refuse(refusal);
  const { number, value } = context;
  const values = { username: value, name: value, passwordHash: value, ...(withEmail && { email: value }) };
  const user = { id: `user-${number}`, usernameHash, roles, retired: false, values, passwordSetIn: number };
  return accept({ type: 'UserCreated', user });
}

function replace(
  directory: Directory,
  id: string,
  type: 'UserChanged' | 'UserRetired',
  change: (old: User) => User,
): FinalOutcome {
  const old = directory.users.get(id);
  if (!old) return refuse({ reason: 'not-found', subject: 'user', id });
  if (old.retired) return refuse({ reason: 'retired', subject: 'user', id });
  const user = change(old);
  const refusal = checkHotels(directory, user.roles);
  if (refusal) return refuse(refusal);
  if (isChainAdmin(old) && !isChainAdmin(user)) {
    const others = [...directory.users.values()].filter((other) => other !== old);
    if (!others.some(isChainAdmin)) return refuse({ reason: 'last-admin' });
  }
  return accept({ type, user });
}

function isChainAdmin({ roles, retired }: User): boolean {
  return !retired && roles.some(({ role, hotelId }) => role === 'admin' && hotelId === undefined);
}

function checkHotels({ hotels }: Directory, roles: Grant[]): Refusal | undefined {
  const id = roles.find(({ hotelId }) => hotelId !== undefined && !hotels.has(hotelId))?.hotelId;
  return id === undefined ? undefined : { reason: 'not-found', subject: 'hotel', id };
}
