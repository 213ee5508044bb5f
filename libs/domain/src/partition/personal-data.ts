import type { Personal, Request } from '@roomlog/contracts';

/** The personal fields that a request comes with. Of them, only `customer` may be left out. */
export function personalFieldsOf(request: Request): readonly (keyof Personal)[] {
  const fields = ownFieldsOf(request);
  const givesReason =
    ('override' in request && request.override) ||
    ('withReason' in request && request.withReason) ||
    ('displaces' in request && request.displaces) ||
    request.type === 'RelocateBookings';
  return givesReason ? [...fields, 'reason'] : fields;
}

function ownFieldsOf(request: Request): readonly (keyof Personal)[] {
  if (request.type === 'BookRoom' || request.type === 'BookEvent') {
    const fields: (keyof Personal)[] = ['title', 'customer'];
    if ('parts' in request && request.parts.some(({ titled }) => titled)) fields.push('titles');
    if (request.withNote) fields.push('note');
    if (request.withCatering) fields.push('catering');
    return fields;
  }
  if (request.type === 'AddRoomPhoto' || request.type === 'SetFloorPlan' || request.type === 'SetFaultPhoto')
    return ['photo'];
  if (request.type === 'ListVisitor') return ['visitor'];
  if (request.type === 'ReportFault' || (request.type === 'FixFault' && request.withNote)) return ['note'];
  if (request.type === 'OfferKeys') return ['tokenKey', 'usernameKey'];
  if (request.type === 'Subscribe' || request.type === 'ChangeSubscription') return ['subscription'];
  if (request.type === 'CreateUser') {
    const password = request.as ? [] : (['passwordHash'] as const);
    return ['username', 'name', ...password, ...(request.withEmail ? (['email'] as const) : [])];
  }
  if (request.type === 'CreateFirstAdmin') return ['username', 'name', 'passwordHash'];
  if (request.type === 'CreateApiKey') return ['name'];
  if (request.type === 'ChoosePassword') return ['passwordHash'];
  return ('replaces' in request && request.replaces) || [];
}

/** A command's place in its partition. It is never used twice. */
export interface CommandPosition {
  readonly epoch: number;
  readonly offset: number;
}

export function valueId(partition: number, { epoch, offset }: CommandPosition): string {
  return `${partition}-${epoch}-${offset}`;
}

export function partitionOfValue(id: string): number {
  return Number.parseInt(id);
}

/** Nothing for an id that this partition could not have given. */
export function positionOfValue(id: string, partition: number): CommandPosition | undefined {
  const [, own, epoch, offset] = /^(\d{1,4})-(\d{1,15})-(\d{1,15})$/.exec(id) ?? [];
  return Number(own) === partition ? { epoch: Number(epoch), offset: Number(offset) } : undefined;
}

export function isAfter(a: CommandPosition, b: CommandPosition): boolean {
  return a.epoch === b.epoch ? a.offset > b.offset : a.epoch > b.epoch;
}
