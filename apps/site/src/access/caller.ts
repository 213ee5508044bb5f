import { permits, ROLES_THAT_MAY, type Permission, type Standing, type User } from '@roomlog/contracts';
import type { Asking } from '@roomlog/domain';
import { Problem } from '../http/problem.js';

export interface Session {
  readonly id: string;
  readonly userId: string;
  /** The directory decision that the issuing site had reached. */
  readonly issuedIn: number;
  readonly expires: number;
}

/** A user, with the roles that they hold at this moment. */
export class Viewer {
  constructor(readonly user: User) {}

  get id(): string {
    return this.user.id;
  }

  /** At a hotel or, without one, across the chain. */
  may(permission: Permission, hotelId: string | undefined): boolean {
    return permits(this.user.roles, permission, hotelId);
  }

  standingAt(hotelId: string): Standing {
    if (this.may('manage', hotelId)) return 'manager';
    return this.may('serve', hotelId) ? 'desk' : 'member';
  }

  /** As the rules would see them, if they asked for a room now. */
  askingAt(hotelId: string): Asking {
    const standing = this.standingAt(hotelId);
    return { now: Date.now(), actor: this.id, standing, mayBackdate: standing === 'manager', override: false };
  }

  /** The hotels where they hold it, which may be none. */
  hotelsWhere(permission: Permission): 'all' | string[] {
    if (this.may(permission, undefined)) return 'all';
    return this.user.roles.flatMap(({ hotelId }) => (hotelId && this.may(permission, hotelId) ? [hotelId] : []));
  }
}

/** One who is signed in. */
export class Caller extends Viewer {
  constructor(
    user: User,
    readonly session: Session,
  ) {
    super(user);
  }

  require(permission: Permission, hotelId: string | undefined): void {
    if (!this.may(permission, hotelId))
      throw forbidden(permission, hotelId ? ` at hotel ${hotelId}` : ' for the whole chain');
  }

  /** For what only a person has, and for what would let a key outlive its expiry. */
  requirePerson(): void {
    if (this.user.kind === 'key') throw new Problem(403, 'forbidden', 'An API key cannot do this. Sign in as a user.');
  }

  requireSomewhere(permission: Permission): void {
    if (this.hotelsWhere(permission).length === 0) throw forbidden(permission, '');
  }
}

function forbidden(permission: Permission, where: string): Problem {
  return new Problem(
    403,
    'forbidden',
    `This needs one of these roles${where}: ${ROLES_THAT_MAY[permission].join(', ')}.`,
  );
}
