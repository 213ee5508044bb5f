import type { FastifyRequest } from 'fastify';
import type { SessionCookie } from '../sessions/session-cookie.js';
import type { Tokens } from '../sessions/tokens.js';

/** The user of a token that this site has verified before. It only sorts requests: the guard decides on them. */
export function knownUserOf(request: FastifyRequest, tokens: Tokens, cookie: SessionCookie): string | undefined {
  try {
    const token = request.headers.authorization?.slice('Bearer '.length) ?? cookie.tokenOf(request);
    return token && tokens.known(token)?.userId;
  } catch {
    return undefined;
  }
}
