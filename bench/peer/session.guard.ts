import { type CanActivate, type ExecutionContext, Injectable, UnauthorizedException } from '@nestjs/common';
import { Pool } from 'pg';

export interface Session {
  readonly user: { readonly id: string; readonly name: string };
  readonly expires: Date;
}

export interface SignedInRequest {
  readonly headers: { readonly authorization?: string };
  session: Session;
}

const FIND_SESSION = `
  SELECT json_build_object('id', user_id, 'name', user_name) AS user, expires
  FROM sessions WHERE token_hash = sha256(convert_to($1, 'UTF8'))`;

/** Asks the database once for each token. After that the check is a lookup in memory, as Roomlog's is. */
@Injectable()
export class SessionGuard implements CanActivate {
  readonly #sessions = new Map<string, Session>();

  constructor(private readonly pool: Pool) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const request = context.switchToHttp().getRequest<SignedInRequest>();
    const header = request.headers.authorization ?? '';
    const cached = this.#sessions.get(header);
    return cached ? admit(request, cached) : this.#find(header).then((session) => admit(request, session));
  }

  async #find(header: string): Promise<Session | undefined> {
    const [session] = (await this.pool.query<Session>(FIND_SESSION, [header.replace(/^Bearer /, '')])).rows;
    if (session) this.#sessions.set(header, session);
    return session;
  }
}

function admit(request: SignedInRequest, session: Session | undefined): true {
  if (!session || session.expires.getTime() <= Date.now()) throw new UnauthorizedException();
  request.session = session;
  return true;
}
