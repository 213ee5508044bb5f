import type { DirectoryRequest, FinalOutcome, Grant, Refusal, RequestOf, User } from '@roomlog/contracts';
import { accept, refuse, type Context } from '../outcome.js';
import type { Directory } from './directory.js';

const USER_REQUESTS = [
  'OfferKeys',
  'CreateFirstAdmin',
  'CreateUser',
  'CreateApiKey',
  'ChangeUser',
  'ChoosePassword',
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
    case 'CreateApiKey':
      return createKey(directory, request, context);
    case 'ChangeUser':
      // Or the holder of an old password could undo a reset that reached the log just before them.
      if ((directory.users.get(request.userId)?.passwordSetIn ?? 0) > (request.sessionFrom ?? Infinity)) {
        return refuse({ reason: 'session-ended' });
      }
      return change(directory, request, context);
    case 'ChoosePassword': {
      const user = directory.users.get(request.userId);
      const holds = user?.passwordSetIn === request.passwordSetIn && user.values.email === request.emailValue;
      if (!holds || user.retired) return refuse({ reason: 'link-spent' });
      return change(directory, { userId: user.id, replaces: ['passwordHash'] }, context);
    }
    case 'RetireUser':
      return replace(directory, request.userId, 'UserRetired', (old) => ({ ...old, retired: true }));
    case 'EndSession':
      return accept({ type: 'SessionEnded', sessionId: request.sessionId, expires: request.expires });
  }
}

function create(
  directory: Directory,
  { usernameHash, roles, withEmail, as }: Omit<RequestOf<'CreateUser'>, 'type'>,
  context: Context,
): FinalOutcome {
  if (directory.usernames.has(usernameHash)) return refuse({ reason: 'username-taken' });
  const refusal = checkHotels(directory, roles);
  if (refusal) return refuse(refusal);
  const { number, value } = context;
  const values = {
    username: value,
    name: value,
    ...(!as && { passwordHash: value }),
    ...(withEmail && { email: value }),
  };
  const user = { id: `user-${number}`, usernameHash, roles, retired: false, values, passwordSetIn: number };
  return accept({ type: 'UserCreated', user: as === 'company' ? { ...user, kind: as } : user });
}

/** A key is a user, so that roles, privacy, retries and the audit hold for it as for anyone. */
function createKey(
  directory: Directory,
  { grant, expires }: RequestOf<'CreateApiKey'>,
  context: Context,
): FinalOutcome {
  const refusal = checkHotels(directory, [grant]);
  if (refusal) return refuse(refusal);
  const { number, value, now } = context;
  const id = `key-${number}`;
  const user: User = {
    id,
    kind: 'key',
    // No username hashes to this, so nobody can sign in as it.
    usernameHash: id,
    roles: [grant],
    retired: false,
    values: { name: value },
    passwordSetIn: number,
    term: { start: now, end: expires },
  };
  return accept({ type: 'UserCreated', user });
}

function change(
  directory: Directory,
  { userId, roles, sharesDesk, replaces = [] }: Omit<RequestOf<'ChangeUser'>, 'type'>,
  context: Context,
): FinalOutcome {
  const kind = directory.users.get(userId)?.kind;
  const setsPassword = replaces.includes('passwordHash');
  if (kind === 'key') return refuse({ reason: 'not-found', subject: 'user', id: userId });
  if (kind && setsPassword) return refuse({ reason: 'takes-no-password' });
  return replace(directory, userId, 'UserChanged', (old) => {
    const values = { ...old.values };
    for (const field of replaces) values[field] = context.value;
    return {
      ...old,
      ...(sharesDesk !== undefined && { sharesDesk }),
      roles: roles ?? old.roles,
      values,
      passwordSetIn: setsPassword ? context.number : old.passwordSetIn,
    };
  });
}

function replace(
  directory: Directory,
  id: string,
  type: 'UserChanged' | 'UserRetired',
  changed: (old: User) => User,
): FinalOutcome {
  const old = directory.users.get(id);
  if (!old) return refuse({ reason: 'not-found', subject: 'user', id });
  if (old.retired) return refuse({ reason: 'retired', subject: 'user', id });
  const user = changed(old);
  const refusal = checkHotels(directory, user.roles);
  if (refusal) return refuse(refusal);
  if (isChainAdmin(old) && !isChainAdmin(user)) {
    const others = [...directory.users.values()].filter((other) => other !== old);
    if (!others.some(isChainAdmin)) return refuse({ reason: 'last-admin' });
  }
  return accept({ type, user });
}

/** Only one with a password counts: a key expires, an invitation may go astray, and the company can withdraw a role. */
function isChainAdmin({ roles, retired, values }: User): boolean {
  if (retired || values.passwordHash === undefined) return false;
  return roles.some(({ role, hotelId }) => role === 'admin' && hotelId === undefined);
}

function checkHotels({ hotels }: Directory, roles: Grant[]): Refusal | undefined {
  const id = roles.find(({ hotelId }) => hotelId !== undefined && !hotels.has(hotelId))?.hotelId;
  return id === undefined ? undefined : { reason: 'not-found', subject: 'hotel', id };
}
